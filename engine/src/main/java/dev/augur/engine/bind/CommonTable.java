package dev.augur.engine.bind;

import dev.augur.engine.bind.syntax.QuerySyntax;
import dev.augur.engine.sql.Output;
import dev.augur.engine.sql.Relation;
import java.util.List;

/** One table of a {@code WITH}. Each mention binds its query afresh, as a view's does. */
sealed interface CommonTable {
  /** Its query is bound in {@code scope}. */
  record Definition(QuerySyntax.CommonTable syntax, boolean recursive, Scope scope)
      implements CommonTable {}

  /** What the name means inside its own query. Each mention is added to {@code mentions}. */
  record Working(int recursion, List<Output> outputs, List<String> columns, List<Relation> mentions)
      implements CommonTable {}
}
