package dev.augur.engine.bind.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@code FROM} clause as written. */
public sealed interface FromSyntax {
  /** A table, view or common table. */
  record Named(Term.Name name, String alias, List<IndexHint> hints) implements FromSyntax {}

  record Derived(QuerySyntax query, String alias, List<String> columns, boolean lateral)
      implements FromSyntax {}

  record Joined(
      FromSyntax left,
      FromSyntax right,
      Kind kind,
      boolean natural,
      List<String> using,
      @Nullable Term on)
      implements FromSyntax {
    Joined withSides(FromSyntax newLeft, FromSyntax newRight) {
      return new Joined(newLeft, newRight, kind, natural, using, on);
    }
  }

  /** The kind of a join. A comma and {@code CROSS JOIN} are inner joins. */
  enum Kind {
    INNER,
    STRAIGHT,
    LEFT,
    RIGHT
  }

  /** {@code USE}, {@code FORCE} or {@code IGNORE INDEX}. */
  record IndexHint(boolean ignore, boolean force, List<String> indexes) {}
}
