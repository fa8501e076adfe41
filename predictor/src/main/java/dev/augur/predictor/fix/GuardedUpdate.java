package dev.augur.predictor.fix;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Column;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;
import dev.augur.predictor.explain.Dependency;
import dev.augur.predictor.explain.Race;
import dev.augur.predictor.infer.Inference;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.result.Fix;
import dev.augur.trace.text.Quoting;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * {@code UPDATE ... WHERE id = 1} becomes {@code ... WHERE id = 1 AND balance = 100}, with the
 * value that was read.
 */
final class GuardedUpdate implements Remedy {
  @Override
  public List<Proposal> propose(Race race, Inference inference) {
    Map<String, Guard> guards = new LinkedHashMap<>();
    for (StaleRead read : StaleRead.allOf(race)) {
      List<Column> columns =
          read.subject().columns().stream()
              .filter(column -> isComparable(column, read.subject()))
              .limit(3)
              .toList();
      read.updateOfSameRow()
          .filter(update -> !columns.isEmpty())
          .ifPresent(
              update ->
                  guards.putIfAbsent(
                      update.bound().shape().normalized(), new Guard(update, columns)));
    }
    if (guards.isEmpty()) {
      return List.of();
    }
    List<Fix.Edit> edits =
        guards.values().stream()
            .map(
                guard ->
                    new Fix.Edit(
                        guard.update.bound().sql(),
                        guard.addTo(guard.update.bound().sql(), guard.update)))
            .toList();
    return List.of(
        Proposal.ofStatements(
            Fix.Kind.GUARDED_UPDATE,
            "Write only if the row still holds what was read, and check that a row matched.",
            edits,
            drafts ->
                drafts.stream()
                    .map(
                        draft -> {
                          Guard guard = guards.get(draft.origin().bound().shape().normalized());
                          return guard == null || draft.origin().outcome().reads().size() != 1
                              ? draft
                              : draft.withSql(guard.addTo(draft.text(), draft.origin()));
                        })
                    .toList()));
  }

  /**
   * Floating point does not survive the round trip, and a timestamp that changes along with the
   * data adds nothing.
   */
  private static boolean isComparable(Column column, Dependency.Subject subject) {
    boolean incidental =
        column.type().isTemporal()
            && subject.columns().stream().anyMatch(other -> !other.type().isTemporal());
    return column.type().family() != SqlType.Family.REAL
        && column.type().kind() != SqlType.Kind.JSON
        && !incidental;
  }

  private record Guard(Step update, List<Column> columns) {
    String addTo(String sql, Step step) {
      Row row = step.outcome().reads().get(0).row();
      StringBuilder guarded = new StringBuilder(sql);
      for (Column column : columns) {
        Value value = row.values()[column.position()];
        guarded
            .append(" AND ")
            .append(Quoting.name(column.name()))
            .append(value.isNull() ? " IS NULL" : " = " + value.sql());
      }
      return guarded.toString();
    }
  }
}
