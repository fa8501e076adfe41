package dev.augur.predictor.explain;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Column;
import dev.augur.engine.store.Change;
import dev.augur.engine.store.State;
import dev.augur.predictor.certify.RowDifference;
import dev.augur.predictor.certify.SerialRuns;
import dev.augur.predictor.explore.Aftermath;
import dev.augur.predictor.result.Damage;
import dev.augur.predictor.result.DamagedRow;
import dev.augur.predictor.result.Edge;
import dev.augur.predictor.result.Rank;
import dev.augur.predictor.window.Changes;
import dev.augur.predictor.window.Execution;
import dev.augur.predictor.window.Move;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says what a race does, and sets the rows that it leaves beside those of the serial orders. */
final class Damages {
  private static final int MOST_ROWS = 4;
  private static final int MOST_COLUMNS = 4;

  private final Race race;
  private final Narration wording;

  /** How one serial order ends. */
  private record Ending(String order, State state) {}

  private Damages(Race race, Narration wording) {
    this.race = race;
    this.wording = wording;
  }

  static Damage of(Race race, Narration wording) {
    Damages damages = new Damages(race, wording);
    if (race.rank() == Rank.LOW) {
      return new Damage("No harm is shown.", List.of());
    }
    if (race.judgement().reason().equals(LeftUndone.REASON)) {
      return new Damage(LeftUndone.damageOf(race, wording), List.of());
    }
    if (!race.judgement().damage().isEmpty()) {
      return race.judgement().reason().equals(KnownLimit.REASON) && damages.isMutual()
          ? damages.ofPassedLimit()
          : damages.ofWrongRows();
    }
    return race.rank() == Rank.HIGH ? damages.ofLostWrite() : damages.ofPassedCheck();
  }

  private Damage ofWrongRows() {
    List<Aftermath.Order> orders = race.judgement().damage();
    List<Ending> endings =
        orders.stream()
            .map(
                order ->
                    new Ending(
                        order.units().stream()
                            .map(wording::unit)
                            .collect(Collectors.joining(", then ")),
                        order.execution().end()))
            .toList();
    Map<List<Object>, ShownRow> places = new LinkedHashMap<>();
    for (Aftermath.Order order : orders) {
      for (RowDifference difference : order.differences()) {
        places.merge(
            List.of(difference.table().name(), List.of(difference.row().key())),
            new ShownRow(difference.table(), difference.row(), difference.columns()),
            (old, more) ->
                new ShownRow(
                    old.table(),
                    old.row(),
                    Stream.concat(old.columns().stream(), more.columns().stream())
                        .distinct()
                        .toList()));
      }
    }
    return new Damage(
        sentence(places.values().iterator().next(), endings), rows(places.values(), endings));
  }

  private String sentence(ShownRow place, List<Ending> endings) {
    String row = Narration.row(place.table(), place.row());
    Row raced = place.in(race.execution().end());
    Column column = place.columns().get(0);
    List<String> serial =
        endings.stream().map(ending -> place.valueIn(place.in(ending.state))).distinct().toList();
    boolean agree = serial.size() == 1;
    if (raced == null) {
      return "The race does not leave "
          + row
          + ", which "
          + (agree ? "every" : "a")
          + " serial order leaves.";
    }
    if (endings.stream().allMatch(ending -> place.in(ending.state) == null)) {
      return "The race leaves " + row + ", which no serial order leaves.";
    }
    String left = place.valueIn(raced);
    String cell = place.endsAs(raced);
    if (serial.contains(left)) {
      Ending other =
          endings.stream()
              .filter(ending -> !place.valueIn(place.in(ending.state)).equals(left))
              .findFirst()
              .orElse(endings.get(0));
      return cell
          + "; the order "
          + other.order
          + " leaves "
          + place.valueIn(place.in(other.state))
          + ", and no order leaves the same rows.";
    }
    boolean undone =
        agree && left.equals(place.valueIn(place.in(race.execution().window().start())));
    boolean overdrawn = serial.get(0).startsWith("-") && !left.startsWith("-");
    return (undone ? "A change of " + column.name() + " is lost: " : "")
        + cell
        + (agree ? "; every serial order leaves " : "; the serial orders leave ")
        + String.join(" or ", serial)
        + (overdrawn ? ", or refuses one unit." : ".");
  }

  /** The serial orders ran on where the recording shows that the application stops. */
  private Damage ofPassedLimit() {
    RowDifference wrong = race.judgement().damage().get(0).differences().get(0);
    return new Damage(
        wording.unitOf(race.cycle().get(0).reader())
            + " and "
            + wording.unitOf(race.cycle().get(0).writer())
            + " are both accepted, and "
            + new ShownRow(wrong.table(), wrong.row(), wrong.columns()).endsAs(wrong.race())
            + "; one after the other, the second is refused.",
        rowsBesideOneAlone());
  }

  /** Whether each of two units acts on a query that the other makes stale. */
  private boolean isMutual() {
    return race.execution().units().size() == 2
        && race.cycle().size() == 2
        && race.cycle().stream()
            .allMatch(
                edge ->
                    edge.kind() == Edge.Kind.READ_WRITE
                        && !race.move(edge.reader()).step().writes());
  }

  /** What a serial order would store is the application's to compute, so only the race is shown. */
  private Damage ofLostWrite() {
    Dependency lead = race.cycle().get(0);
    Change change = requireNonNull(lead.subject()).change();
    List<Column> columns = race.judgement().bearings().get(0).columns();
    List<String> kind = requireNonNull(lead.subject()).kindOfRow();
    String row =
        kind.size() > 1
            ? String.join(", ", kind.subList(1, kind.size()))
            : Narration.key(change.table(), change.row());
    return new Damage(
        "A change of "
            + Narration.subject(lead, columns)
            + " is lost"
            + (row.isEmpty() ? "" : " where " + row)
            + ": "
            + wording.unitOf(lead.reader())
            + " stores a value that it built before "
            + wording.unitOf(lead.writer())
            + " stored its own.",
        columns.isEmpty()
            ? List.of()
            : rows(List.of(new ShownRow(change.table(), change.row(), columns)), List.of()));
  }

  private Damage ofPassedCheck() {
    Dependency lead = race.cycle().get(0);
    Dependency.Subject subject = requireNonNull(lead.subject());
    List<Change> acts = actsAfter(lead);
    String table = subject.change().table().name().name();
    String check =
        "check of " + Narration.subject(lead, race.judgement().bearings().get(0).columns());
    boolean mutual = isMutual();
    String reader = wording.unitOf(lead.reader());
    String writer = wording.unitOf(lead.writer());
    String sentence;
    if (mutual
        && subject.change().before() == null
        && !Cycles.isMixed(race.cycle())
        && acts.stream().anyMatch(act -> act.before() == null && subject.isOfSameKind(act))) {
      sentence =
          "A row of "
              + table
              + " is stored twice: "
              + reader
              + " and "
              + writer
              + " each insert their own, and neither finds the other's.";
    } else if (mutual && !subject.isSameRow(requireNonNull(race.cycle().get(1).subject()))) {
      sentence =
          resultOf(1) + ", and " + resultOf(0) + "; each unit checked for what the other did.";
    } else if (mutual) {
      sentence =
          reader
              + " and "
              + writer
              + " both pass the "
              + check
              + ", and both go on to "
              + deedOf(acts)
              + ".";
    } else {
      sentence =
          reader
              + " goes on to "
              + deedOf(acts)
              + " after a "
              + check
              + " that "
              + writer
              + " has made out of date.";
    }
    return new Damage(sentence, mutual ? rowsBesideOneAlone() : List.of());
  }

  /** What the unit changes after its check, the rows that the cycle is about first. */
  private List<Change> actsAfter(Dependency check) {
    List<Move> moves = race.execution().moves();
    int from = race.judgement().reason().equals(CheckedBeforeCommit.REASON) ? 0 : check.reader();
    return moves.subList(from, moves.size()).stream()
        .filter(move -> move.unit() == race.move(check.reader()).unit())
        .flatMap(
            move ->
                move.outcome().writes().stream()
                    .filter(change -> ColumnRoles.hasEffect(change, move)))
        .sorted(
            Comparator.<Change, Boolean>comparing(change -> !isOnCycle(change))
                .thenComparing(Bookkeeping::isLogLine))
        .toList();
  }

  private boolean isOnCycle(Change change) {
    return race.cycle().stream()
        .map(Dependency::subject)
        .anyMatch(subject -> subject != null && subject.isOfSameKind(change));
  }

  /** The write that one edge's check has missed. */
  private String resultOf(int edge) {
    Dependency.Subject missed = requireNonNull(race.cycle().get(edge).subject());
    Change act = missed.change();
    String table = act.table().name().name();
    if (act.before() == null || act.after() == null) {
      String key = Narration.key(act.table(), act.row());
      return act.before() == null
          ? table + " gains a row"
          : table + " loses " + (key.isEmpty() ? "a row" : "the row with " + key);
    }
    List<Column> telling = race.judgement().bearings().get(edge).columns();
    return new ShownRow(act.table(), act.row(), telling.isEmpty() ? missed.columns() : telling)
        .endsAs(act.row());
  }

  private static String deedOf(List<Change> acts) {
    if (acts.isEmpty()) {
      return "leave its work undone";
    }
    Change act = acts.get(0);
    return (act.before() == null
            ? "insert into "
            : act.after() == null ? "delete from " : "update ")
        + act.table().name().name();
  }

  /** Run one after the other, the second unit would stop at its check. */
  private List<DamagedRow> rowsBesideOneAlone() {
    Execution execution = race.execution();
    List<Ending> endings = new ArrayList<>();
    Map<List<Object>, ShownRow> places = new LinkedHashMap<>();
    for (Dependency check :
        race.cycle().stream()
            .sorted(Comparator.comparing(edge -> race.move(edge.reader()).unit()))
            .toList()) {
      int unit = race.move(check.reader()).unit();
      State alone =
          new SerialRuns()
              .of(
                  execution.window().start(),
                  execution.window().units().get(unit),
                  execution.movesOf(unit))
              .end();
      endings.add(
          new Ending(
              wording.unit(unit)
                  + ", then "
                  + wording.unitOf(check.writer())
                  + DamagedRow.Serial.STOPS,
              alone));
      for (Change act : actsAfter(check).stream().limit(MOST_ROWS / 2).toList()) {
        List<Column> changed = Changes.columnsOf(act);
        List<Column> tested = requireNonNull(check.subject()).conditions();
        places.putIfAbsent(
            List.of(act.table().name(), List.of(act.row().key())),
            new ShownRow(
                act.table(),
                act.row(),
                changed.stream()
                    .sorted(Comparator.comparing(column -> !tested.contains(column)))
                    .toList()));
      }
    }
    return rows(places.values(), endings);
  }

  private List<DamagedRow> rows(Collection<ShownRow> places, List<Ending> endings) {
    State end = race.execution().end();
    return places.stream()
        .filter(
            place ->
                endings.isEmpty()
                    || endings.stream()
                        .anyMatch(
                            ending ->
                                !Objects.equals(place.cellsIn(ending.state), place.cellsIn(end))))
        .limit(MOST_ROWS)
        .map(
            place ->
                new ShownRow(
                    place.table(),
                    place.row(),
                    place.columns().stream().limit(MOST_COLUMNS).toList()))
        .map(
            place ->
                new DamagedRow(
                    place.table().name().name(),
                    Narration.key(place.table(), place.row()),
                    place.columns().stream().map(Column::name).toList(),
                    place.cellsIn(end),
                    endings.stream()
                        .map(
                            ending ->
                                new DamagedRow.Serial(ending.order, place.cellsIn(ending.state)))
                        .toList()))
        .toList();
  }
}
