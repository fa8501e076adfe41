package dev.augur.predictor.fix;

import dev.augur.engine.schema.Column;
import dev.augur.engine.sql.TableAccess;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.result.Fix;
import java.util.ArrayList;
import java.util.List;

/**
 * The condition that a query checked, such as {@code stock > 0}, is repeated in the UPDATE or
 * DELETE that follows it.
 */
final class ConditionalWrite implements Remedy {
  @Override
  public List<Proposal> propose(Trouble trouble) {
    List<Guard> guards = new ArrayList<>();
    for (StaleRead read : trouble.reads()) {
      read.writeOfSameRow()
          .ifPresent(
              write -> {
                List<String> checked = checked(read, write);
                guards.add(new Guard(read, write, unused -> checked));
              });
    }
    return Guard.propose(
        Fix.Kind.CONDITIONAL_WRITE,
        "Repeat the check in the write, and go on only if a row matched.",
        guards);
  }

  /** The query's conditions on what the other unit changes, but for those that the write has. */
  private static List<String> checked(StaleRead read, Step write) {
    if (read.query().command().accesses().size() > 1 || read.access().conjuncts().isEmpty()) {
      return List.of();
    }
    TableAccess target = write.command().accesses().get(0);
    List<Column> named = RowKeys.fixedBy(target);
    return new Clauses(Drafts.sql(read.query()))
        .conditions().stream()
            .filter(
                condition ->
                    read.columns().stream()
                        .anyMatch(
                            column ->
                                !named.contains(column) && Clauses.mentions(condition, column)))
            .toList();
  }
}
