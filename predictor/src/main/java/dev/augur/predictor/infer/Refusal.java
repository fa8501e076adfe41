package dev.augur.predictor.infer;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Index;
import dev.augur.engine.schema.Table;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.store.Change;
import dev.augur.engine.store.Read;
import dev.augur.engine.store.Result;
import dev.augur.engine.store.Store;
import dev.augur.engine.value.Value;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.unit.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A unit passes a check, and the same code is refused at it soon after: the last seat is gone, or
 * only one owner is left. The recording lacks what the refused unit would have written. It would
 * have been the same, but for another customer or another owner.
 *
 * @param check the index of the query among the steps of the unit that passed
 */
record Refusal(Unit passed, Unit refused, int check) {
  /** One value of one column, by the name that the column has in any table. */
  private record Argument(String column, String value) {
    /** A table's key goes by the name that other tables give it. */
    static Argument of(Table table, Column column, Value value, Unit unit) {
      Table parent =
          References.isKeyOf(table, column) || column.name().equalsIgnoreCase("parent_id")
              ? table
              : References.parentOf(table, column, unit.before().catalog());
      return new Argument(parent == null ? column.name() : parent.name().toString(), value.text());
    }
  }

  /** The refusal, if {@code later} only reads, as the unit does, and ends at another answer. */
  static Optional<Refusal> of(Unit unit, Unit later) {
    if (later.writes()) {
      return Optional.empty();
    }
    List<Step> own = onTables(unit);
    List<Step> other = onTables(later);
    if (other.isEmpty()
        || other.size() >= own.size()
        || !Objects.equals(unit.caller(), later.caller())
        || IntStream.range(0, other.size())
            .anyMatch(at -> own.get(at).bound().shape() != other.get(at).bound().shape())) {
      return Optional.empty();
    }
    Step check = own.get(other.size() - 1);
    Step last = other.get(other.size() - 1);
    return check.outcome().result() instanceof Result.Rows told
            && last.outcome().result() instanceof Result.Rows otherwise
            && !told.sameAs(otherwise)
            && (check.call().literals().equals(last.call().literals())
                || asksAboutWorkOf(unit, last))
        ? Optional.of(new Refusal(unit, later, unit.steps().indexOf(check)))
        : Optional.empty();
  }

  /** Whether the query is more than the loading of a row, and its answer is the unit's doing. */
  private static boolean asksAboutWorkOf(Unit unit, Step query) {
    boolean loads =
        query.command().accesses().stream()
            .anyMatch(
                access ->
                    access.equalities().intendedKey() != null
                        && access.columns().size() == access.table().columns().size());
    return !loads
        && !new Store(unit.before())
            .open(unit.settings())
            .execute(query.call())
            .result()
            .sameAs(query.outcome().result());
  }

  /**
   * For each step of the unit that passed, the literals that the refused one has in other slots.
   */
  List<Map<Integer, Value>> otherLiterals(Inference inference) {
    Map<Argument, Value> others = ownArguments(inference);
    boolean asksTheSame = others.isEmpty();
    if (asksTheSame) {
      others = keyOfAnotherRow();
    }
    List<Map<Integer, Value>> all = new ArrayList<>();
    for (Step step : passed.steps()) {
      Map<Integer, Value> slots = new HashMap<>();
      for (LiteralUse use : inference.literalUses(step)) {
        Value other = others.get(argumentOf(use, step));
        if (other != null && !(asksTheSame && all.size() == check)) {
          slots.put(use.slot(), other);
        }
      }
      all.add(slots);
    }
    return all;
  }

  /** What the refused unit asked for on its way to the check. */
  private Map<Argument, Value> ownArguments(Inference inference) {
    Map<Argument, Value> others = new HashMap<>();
    List<Step> own = onTables(passed);
    List<Step> other = onTables(refused);
    for (int at = 0; at < other.size(); at++) {
      for (LiteralUse use : inference.literalUses(own.get(at))) {
        Argument argument = argumentOf(use, own.get(at));
        Value value = other.get(at).call().literals().get(use.slot());
        if (argument != null
            && use.role() == LiteralUse.Role.COMPARED
            && !value.text().equals(argument.value())) {
          others.put(argument, value);
          // Who asks about the other's object acts on what the other asked about.
          others.putIfAbsent(
              new Argument(argument.column(), value.text()),
              own.get(at).call().literals().get(use.slot()));
        }
      }
    }
    return others;
  }

  /** The unit changed one of the rows that it counted, so the other was after one that is left. */
  private Map<Argument, Value> keyOfAnotherRow() {
    Map<Argument, Value> others = new HashMap<>();
    List<Step> asked = onTables(refused);
    List<Read> left = asked.get(asked.size() - 1).outcome().reads();
    if (left.isEmpty()) {
      return others;
    }
    Table table = left.get(0).access().table();
    Row other = left.get(0).row();
    Index key = table.clusteredIndex();
    Optional<Row> changed =
        passed.steps().stream()
            .skip(check)
            .flatMap(step -> step.outcome().writes().stream())
            .filter(change -> change.table().name().equals(table.name()))
            .map(Change::before)
            .filter(Objects::nonNull)
            .findFirst();
    if (key != null && changed.isPresent()) {
      for (int position : key.columns()) {
        Value own = changed.get().values()[position];
        if (!own.equals(other.values()[position])) {
          others.put(
              Argument.of(table, table.columns().get(position), own, passed),
              other.values()[position]);
        }
      }
    }
    return others;
  }

  private @Nullable Argument argumentOf(LiteralUse use, Step step) {
    Expression.ColumnRef target = use.target();
    return target == null
        ? null
        : Argument.of(
            target.access().table(),
            target.column(),
            step.call().literals().get(use.slot()),
            passed);
  }

  private static List<Step> onTables(Unit unit) {
    return unit.steps().stream().filter(step -> step.footprint().touchesTables()).toList();
  }
}
