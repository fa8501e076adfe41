package dev.augur.predictor.infer;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Index;
import dev.augur.engine.schema.Table;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.value.Value;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.unit.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * The same request from someone else: another user likes the post, or another address signs up. A
 * unique key stops an exact copy, and would hide whatever else the code races on. It does not fire
 * for a key that is there to make something happen once, such as a coupon's or a lock's.
 */
final class Colleague {
  /** Each column of a pair such as {@code (user_id, post_id)} is changed in turn. */
  private static final int MOST_PER_UNIT = 2;

  /** A bulk load is not somebody's request. */
  private static final int MOST_KEYS = 8;

  private static final Pattern USED_ONCE =
      Pattern.compile("(?i)code|coupon|voucher|promo|rede[em]|claim|event|payment|charge|txn");
  private static final Pattern LOCK = Pattern.compile("(?i)(?<!b)lock|lease|mutex|semaphore");

  private static final Pattern LAST_NUMBER = Pattern.compile("\\d{1,18}$");

  /** Other texts, such as a setting's or a job's name, may be constants of the code. */
  private static final Pattern CHOSEN =
      Pattern.compile("(?i)(mail|login|user_?name|nick_?name|slug|token|phone|number|(^|_)no)$");

  /** {@code parent} is null for a text, which is changed wherever the unit sends it. */
  record Swap(Expression.ColumnRef column, @Nullable Table parent, Value own, Value other) {}

  private final Unit unit;
  private final Unit twin;
  private final ValueFlow flows;
  private final Inference inference;
  private final FreshValues freshValues;

  /** The {@code twin} is the unit's exact copy. */
  Colleague(Unit unit, Unit twin, Inference inference, FreshValues freshValues) {
    this.freshValues = freshValues;
    this.unit = unit;
    this.twin = twin;
    this.inference = inference;
    flows = inference.valueFlow(unit);
  }

  /** Each set gets a copy past all of the unit's unique keys. */
  List<Set<Swap>> swaps() {
    List<List<Swap>> choices =
        IntStream.range(0, unit.steps().size())
            .boxed()
            .flatMap(this::choicesAt)
            .limit(MOST_KEYS + 1)
            .toList();
    if (choices.isEmpty() || choices.size() > MOST_KEYS || choices.contains(List.<Swap>of())) {
      return List.of();
    }
    return IntStream.range(0, MOST_PER_UNIT)
        .mapToObj(turn -> pick(choices, turn))
        .distinct()
        .toList();
  }

  private static Set<Swap> pick(List<List<Swap>> choices, int turn) {
    Set<Swap> picked = new LinkedHashSet<>();
    for (List<Swap> choice : choices) {
      if (choice.stream().noneMatch(swap -> picked.stream().anyMatch(made -> covers(made, swap)))) {
        picked.add(choice.get(Math.min(turn, choice.size() - 1)));
      }
    }
    return picked;
  }

  private static boolean covers(Swap made, Swap wanted) {
    return made.parent == wanted.parent && made.own.equals(wanted.own);
  }

  /** For each unique key that refuses the twin's step, the swaps of which any one would do. */
  private Stream<List<Swap>> choicesAt(int at) {
    Step step = unit.steps().get(at);
    if (!(step.command() instanceof Command.Insert insert)
        || insert.rows().size() != 1
        || step.outcome().writes().isEmpty()) {
      return Stream.empty();
    }
    return insert.target().table().indexes().stream()
        .filter(Index::unique)
        .map(index -> usesIn(index, step))
        .filter(uses -> !uses.isEmpty() && uses.stream().allMatch(use -> repeats(at, use)))
        .map(uses -> uses.stream().flatMap(use -> swapOf(use, step).stream()).toList());
  }

  /** None unless the statement gives each of the key's columns. */
  private List<LiteralUse> usesIn(Index index, Step step) {
    List<LiteralUse> uses =
        inference.literalUses(step).stream()
            .filter(use -> use.role() == LiteralUse.Role.ASSIGNED)
            .filter(
                use -> index.columns().contains(requireNonNull(use.target()).column().position()))
            .toList();
    return uses.size() == index.columns().size() ? uses : List.of();
  }

  /** A value that comes from a response may differ in a race, unless it names an older row. */
  private boolean repeats(int at, LiteralUse use) {
    Value value = unit.steps().get(at).call().literals().get(use.slot());
    Table parent = parentOf(requireNonNull(use.target()));
    return !value.isNull()
        && value.equals(twin.steps().get(at).call().literals().get(use.slot()))
        && inference.pickedValues(unit, at).stream().noneMatch(pick -> pick.slot() == use.slot())
        && (parent == null
            ? !flows.slotsTold(at).get(use.slot())
            : unit.before().row(parent.name(), new Value[] {value}) != null);
  }

  private Optional<Swap> swapOf(LiteralUse use, Step step) {
    Expression.ColumnRef target = requireNonNull(use.target());
    Column column = target.column();
    Value own = step.call().literals().get(use.slot());
    Table parent = parentOf(target);
    if (RepeatedValue.isSentFor(use, step)
        || USED_ONCE.matcher(column.name()).find()
        || LOCK.matcher(target.access().table().name().name()).find()
        || (parent == null && !isChosen(target, own, step))) {
      return Optional.empty();
    }
    return (parent == null ? Optional.of(another(own)) : keyBeside(parent, own, step, column))
        .map(other -> new Swap(target, parent, own, other));
  }

  private boolean isChosen(Expression.ColumnRef target, Value value, Step step) {
    Table table = target.access().table();
    boolean named = CHOSEN.matcher(target.column().name()).find();
    if (USED_ONCE.matcher(table.name().name()).find()) {
      return false;
    }
    if (FreshValues.looksRandom(value)) {
      return (named || References.isKeyOf(table, target.column()))
          && !freshValues.wasShownBefore(value, step);
    }
    // A slug may be made from the title that the unit checks, and then guards that check.
    Set<Value> checked = textsCheckedIn(table);
    return named
        && value instanceof Value.Text text
        && !text.text().isEmpty()
        && !endsWithOtherValue(text.text(), step)
        && (checked.isEmpty() || checked.contains(value));
  }

  /** {@code INV-7} beside {@code order_id = 7} is there to bill that order once. */
  private static boolean endsWithOtherValue(String text, Step step) {
    Matcher serial = LAST_NUMBER.matcher(text);
    return serial.find()
        && step.call().literals().contains(Value.of(Long.parseLong(serial.group())));
  }

  /** Whether these steps still write the row that a swap leads away from, as by its name. */
  static boolean keepsOwnRow(Set<Swap> swaps, List<Step> steps) {
    return steps.stream()
        .flatMap(step -> step.outcome().writes().stream())
        .anyMatch(
            change ->
                swaps.stream()
                    .anyMatch(
                        swap ->
                            swap.parent == change.table()
                                && change.row().key()[0].text().equals(swap.own.text())));
  }

  private Set<Value> textsCheckedIn(Table table) {
    return unit.steps().stream()
        .flatMap(
            step ->
                inference.literalUses(step).stream()
                    .filter(use -> use.role() == LiteralUse.Role.COMPARED)
                    .filter(use -> requireNonNull(use.target()).access().table() == table)
                    .map(use -> step.call().literals().get(use.slot())))
        .filter(Value.Text.class::isInstance)
        .collect(Collectors.toSet());
  }

  /** The first other row that the inserting table does not mention in this column. */
  private Optional<Value> keyBeside(Table parent, Value own, Step insert, Column column) {
    Column key = parent.keyColumn();
    Table child = insert.outcome().writes().get(0).table();
    if (key == null) {
      return Optional.empty();
    }
    List<Value> others =
        StreamSupport.stream(unit.before().rows(parent.name()).spliterator(), false)
            .limit(EarlierResponses.REMEMBERED)
            .map((Row row) -> row.values()[key.position()].current())
            .filter(other -> !other.text().equals(own.text()))
            .toList();
    return others.stream()
        .filter(
            other ->
                unit.before()
                        .firstWith(child.name(), List.of(column.position()), new Value[] {other})
                    == null)
        .findFirst()
        .or(() -> others.stream().findFirst());
  }

  /** It keeps its length and its form: {@code ann@example.org} becomes {@code an2@example.org}. */
  private static Value another(Value value) {
    if (FreshValues.looksRandom(value)) {
      return FreshValues.another(value);
    }
    String text = value.text();
    int end = text.indexOf('@') > 0 ? text.indexOf('@') : text.length();
    int last = text.offsetByCodePoints(end, -1);
    return Value.of(
        text.substring(0, last) + (text.charAt(last) == '2' ? '3' : '2') + text.substring(end));
  }

  /** For each step, the literals that the swaps change, by slot. */
  List<Map<Integer, Value>> arguments(Set<Swap> swaps) {
    List<Map<Integer, Value>> arguments = new ArrayList<>();
    for (Step step : unit.steps()) {
      Map<Integer, Value> changed = new HashMap<>();
      for (LiteralUse use : inference.literalUses(step)) {
        String sent = step.call().literals().get(use.slot()).text();
        swaps.stream()
            .filter(swap -> swap.own.text().equals(sent) && names(use, swap.parent))
            .forEach(swap -> changed.put(use.slot(), swap.other));
      }
      arguments.add(changed);
    }
    return arguments;
  }

  private boolean names(LiteralUse use, @Nullable Table parent) {
    Expression.ColumnRef target = use.target();
    return parent == null
        || (target != null
            && use.role() != LiteralUse.Role.BOUND
            && (parentOf(target) == parent
                || (target.access().table() == parent
                    && References.isKeyOf(parent, target.column()))));
  }

  private @Nullable Table parentOf(Expression.ColumnRef column) {
    Table parent =
        inference.parentOf(column.access().table(), column.column(), unit.before().catalog());
    return parent == column.access().table() && References.isKeyOf(parent, column.column())
        ? null
        : parent;
  }
}
