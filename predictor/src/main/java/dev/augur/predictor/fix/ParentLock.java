package dev.augur.predictor.fix;

import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Table;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.value.Value;
import dev.augur.predictor.infer.References;
import dev.augur.predictor.rerun.Redraft;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.result.Fix;
import dev.augur.predictor.unit.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A check on the rows of one parent, such as a quota or an overlap, cannot lock rows that are not
 * there yet. So each unit first locks the parent's row.
 */
final class ParentLock implements Remedy {
  @Override
  public List<Proposal> propose(Defect defect) {
    Stream<TableAccess> accesses =
        Stream.concat(
            defect.reads().stream().map(StaleRead::access),
            defect.involved().stream().flatMap(move -> move.step().command().accesses().stream()));
    return accesses
        .filter(access -> access.equalities().intendedKey() == null || defect.hazard() != null)
        .flatMap(
            access ->
                RowKeys.fixedBy(access).stream()
                    .map(column -> new Expression.ColumnRef(access, column)))
        .flatMap(child -> Stream.ofNullable(through(child, defect)))
        .limit(2)
        .toList();
  }

  private static @Nullable Proposal through(Expression.ColumnRef reference, Defect defect) {
    Table parent = parentOf(reference, defect);
    Column key = parent == null ? null : parent.keyColumn();
    if (parent == null || key == null) {
      return null;
    }
    Function<Step, Set<Value>> parents = step -> parentsOf(step, reference);
    Predicate<Step> hasParent = step -> !parents.apply(step).isEmpty();
    Function<Stream<Step>, String> lock =
        steps ->
            RowKeys.locking(
                parent,
                key,
                steps.flatMap(parents.andThen(Set::stream)).collect(Collectors.toSet()));
    boolean wraps = defect.spansTransactions();
    List<Fix.Edit> edits = new ArrayList<>();
    for (Unit unit : defect.units()) {
      List<Step> steps = unit.steps().stream().filter(hasParent).toList();
      if (steps.stream().flatMap(parents.andThen(Set::stream)).distinct().count()
          > RowKeys.MOST_LOCKED) {
        return null;
      }
      if (!steps.isEmpty()) {
        String sql = lock.apply(steps.stream());
        edits.add(
            wraps
                ? new Fix.Edit(null, "START TRANSACTION; " + sql + "; ...; COMMIT")
                : Drafts.leadingEdit(unit, steps.get(0), List.of(sql)));
      }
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
          int first = Drafts.find(drafts, hasParent);
          List<String> locks = List.of(lock.apply(drafts.stream().map(Redraft.Draft::origin)));
          return first < 0
              ? drafts
              : wraps
                  ? Drafts.inOneTransaction(locks, drafts)
                  : Drafts.leading(drafts, first, locks);
        });
  }

  /**
   * Without a foreign key or an ORM's naming, it is a table that the race writes and the column
   * names.
   */
  private static @Nullable Table parentOf(Expression.ColumnRef reference, Defect defect) {
    Table child = reference.access().table();
    Table declared = References.parentOf(child, reference.column(), defect.catalog());
    String column = reference.column().name().toLowerCase(Locale.ROOT);
    return declared != null
        ? declared
        : defect.units().stream()
            .flatMap(unit -> unit.steps().stream())
            .filter(step -> StaleRead.onlyRowOf(step) != null)
            .map(step -> step.command().accesses().get(0).table())
            .filter(
                table ->
                    table != child
                        && column.endsWith(
                            table.name().name().toLowerCase(Locale.ROOT).replaceAll("^.*_|s$", "")
                                + "_id"))
            .findFirst()
            .orElse(null);
  }

  /** Those that the step looks under, and those of the rows that it writes. */
  private static Set<Value> parentsOf(Step step, Expression.ColumnRef reference) {
    Table child = reference.access().table();
    List<Column> column = List.of(reference.column());
    return Stream.concat(
            Stream.ofNullable(RowKeys.valuesOf(step, child, column)),
            step.outcome().writes().stream()
                .filter(change -> change.table() == child)
                .map(change -> RowKeys.valuesOf(change.row(), column)))
        .flatMap(List::stream)
        .filter(value -> !value.isNull())
        .collect(Collectors.toSet());
  }
}
