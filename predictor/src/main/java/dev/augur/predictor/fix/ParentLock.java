package dev.augur.predictor.fix;

import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Table;
import dev.augur.engine.sql.Equalities;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.TableAccess;
import dev.augur.predictor.infer.References;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.result.Fix;
import dev.augur.predictor.unit.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A check on the rows of one parent, such as a quota or an overlap, cannot lock rows that are not
 * there yet. So each unit first locks the parent's row.
 */
final class ParentLock implements Remedy {
  @Override
  public List<Proposal> propose(Trouble trouble) {
    Stream<TableAccess> accesses =
        Stream.concat(
            trouble.reads().stream().map(StaleRead::access),
            trouble.involved().stream().flatMap(move -> move.step().command().accesses().stream()));
    return accesses
        .filter(access -> Equalities.of(access).intendedKey() == null || trouble.hazard() != null)
        .flatMap(
            access ->
                RowKeys.fixedBy(access).stream()
                    .map(column -> new Expression.ColumnRef(access, column)))
        .flatMap(child -> Stream.ofNullable(through(child, trouble)))
        .limit(2)
        .toList();
  }

  private static @Nullable Proposal through(Expression.ColumnRef reference, Trouble trouble) {
    Table child = reference.access().table();
    Table parent = References.parentOf(child, reference.column(), trouble.catalog());
    Column key = parent == null ? null : parent.keyColumn();
    if (parent == null || key == null) {
      return null;
    }
    Function<Step, List<String>> lock =
        step ->
            Stream.ofNullable(RowKeys.valuesOf(step, child, List.of(reference.column())))
                .filter(values -> !values.get(0).isNull())
                .map(values -> RowKeys.locking(parent, key, values))
                .toList();
    Predicate<Step> isOfParent = step -> !lock.apply(step).isEmpty();
    boolean wraps = trouble.spansTransactions();
    List<Fix.Edit> edits = new ArrayList<>();
    for (Unit unit : trouble.units()) {
      unit.steps().stream()
          .filter(isOfParent)
          .findFirst()
          .ifPresent(
              step ->
                  edits.add(
                      wraps
                          ? new Fix.Edit(
                              null,
                              "START TRANSACTION; " + lock.apply(step).get(0) + "; ...; COMMIT")
                          : Drafts.leadingEdit(unit, step, lock.apply(step))));
    }
    return Proposal.ofStatements(
        Fix.Kind.PARENT_LOCK,
        (wraps
                ? "Run each request in one transaction, which first locks"
                : "First in the transaction, lock")
            + " the row of "
            + parent.name().name()
            + " that these rows belong to.",
        edits.stream().distinct().toList(),
        drafts -> {
          int first = Drafts.find(drafts, isOfParent);
          List<String> locks = first < 0 ? List.of() : lock.apply(drafts.get(first).origin());
          return first < 0
              ? drafts
              : wraps
                  ? Drafts.inOneTransaction(locks, drafts)
                  : Drafts.leading(drafts, first, locks);
        });
  }
}
