package dev.augur.predictor.fix;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.schema.Column;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.TableAccess;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.result.Fix;
import dev.augur.predictor.result.Hazard;
import dev.augur.trace.text.Quoting;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The condition that a query checked, such as {@code stock > 0}, is repeated in the UPDATE or
 * DELETE that follows it.
 */
final class ConditionalWrite implements Remedy {
  @Override
  public List<Proposal> propose(Defect defect) {
    List<Guard> guards = new ArrayList<>();
    for (StaleRead read : defect.reads()) {
      read.writeOfSameRow()
          .ifPresent(
              write -> {
                List<String> checked = checked(read, write);
                guards.add(new Guard(read, write, unused -> checked));
              });
    }
    return Stream.concat(
            defect.reads().stream().limit(1).flatMap(read -> claim(read).stream()),
            Guard.propose(
                Fix.Kind.CONDITIONAL_WRITE,
                "Repeat the check in the write, and go on only if a row matched.",
                guards)
                .stream())
        .toList();
  }

  /**
   * A row that is looked up only to be used once and deleted, as a voucher is, is claimed by
   * deleting it.
   */
  private static Optional<Proposal> claim(StaleRead read) {
    Step query = read.query();
    Function<Step, @Nullable String> claim =
        step ->
            "DELETE FROM "
                + Quoting.name(read.table().name().name())
                + " WHERE "
                + String.join(" AND ", new Clauses(Drafts.sql(step)).conditions());
    return read.writeOfSameRow()
        .filter(
            write ->
                write.command() instanceof Command.Delete
                    && query.command().accesses().size() == 1
                    && read.access().equalities().intendedKey() != null
                    && showsOnlyTheKey(read))
        .map(
            write ->
                Proposal.ofStatements(
                        Fix.Kind.CONDITIONAL_WRITE,
                        "Delete the row in place of looking it up, and go on only if a row was deleted.",
                        List.of(
                            new Fix.Edit(
                                Drafts.sql(query) + "; " + Drafts.sql(write),
                                requireNonNull(claim.apply(query)))),
                        drafts ->
                            Drafts.find(drafts, step -> Drafts.isSameCode(step, write)) < 0
                                ? drafts
                                : Drafts.edited(Drafts.without(drafts, write), query, claim))
                    .risking(Set.of(Hazard.Kind.GUARD_MISSES)));
  }

  /** The application may need any other column that it loads. */
  private static boolean showsOnlyTheKey(StaleRead read) {
    return ((Command.Select) read.query().command())
        .outputs().stream()
            .noneMatch(
                output ->
                    output
                        .expression()
                        .contains(
                            part ->
                                part instanceof Expression.ColumnRef shown
                                    && !shown.column().equals(read.table().keyColumn())));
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
