package dev.augur.predictor.fix;

import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Table;
import dev.augur.engine.sql.Equality;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.value.SqlType;
import dev.augur.predictor.explain.Race;
import dev.augur.predictor.infer.Inference;
import dev.augur.predictor.result.Fix;
import dev.augur.trace.text.Quoting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * A unit looks for a row by some columns, finds none, and inserts one: those columns get a unique
 * index.
 */
final class UniqueIndex implements Remedy {
  @Override
  public List<Proposal> propose(Race race, Inference inference) {
    List<Proposal> proposals = new ArrayList<>();
    for (StaleRead read : StaleRead.allOf(race)) {
      Table table = read.access().table();
      List<Column> columns = lookedUpBy(read.access());
      boolean foundNone =
          read.reader().outcome().reads().stream()
              .noneMatch(each -> each.access() == read.access());
      if (read.subject().change().before() == null
          && !columns.isEmpty()
          && foundNone
          && columns.stream().allMatch(UniqueIndex::isIndexable)) {
        String names =
            columns.stream()
                .map(column -> Quoting.name(column.name()))
                .collect(Collectors.joining(", "));
        proposals.add(
            Proposal.ofSchema(
                Fix.Kind.UNIQUE_INDEX,
                "If there must be only one such row, let the server refuse a second.",
                table,
                "ADD UNIQUE (" + names + ")"));
      }
    }
    return proposals;
  }

  /** None if there is any further condition: the index would refuse rows that the query allows. */
  private static List<Column> lookedUpBy(TableAccess access) {
    Map<Integer, Column> columns = new TreeMap<>();
    for (Expression conjunct : access.conjuncts()) {
      Equality equality = Equality.of(withoutBinary(conjunct));
      Column column = equality == null ? null : equality.column().column();
      if (column == null || columns.put(column.position(), column) != null) {
        return List.of();
      }
    }
    return List.copyOf(columns.values());
  }

  /** Rails checks that a name is free with {@code name = BINARY 'x'}. */
  private static Expression withoutBinary(Expression conjunct) {
    return conjunct instanceof Expression.Comparison comparison
            && comparison.right() instanceof Expression.Call call
            && call.name().equals("BINARY")
        ? new Expression.Comparison(
            comparison.operator(), comparison.left(), call.children().get(0), comparison.comparer())
        : conjunct;
  }

  private static boolean isIndexable(Column column) {
    return !Set.of(SqlType.Kind.TEXT, SqlType.Kind.JSON, SqlType.Kind.OPAQUE)
        .contains(column.type().kind());
  }
}
