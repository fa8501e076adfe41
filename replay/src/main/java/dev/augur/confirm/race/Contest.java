package dev.augur.confirm.race;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.augur.confirm.compare.Aftermath;
import dev.augur.confirm.compare.Comparison;
import dev.augur.confirm.compare.Wound;
import dev.augur.confirm.compare.Wounds;
import dev.augur.confirm.copy.Contents;
import dev.augur.confirm.copy.CopiedTable;
import dev.augur.confirm.copy.Gist;
import dev.augur.confirm.copy.RowChange;
import dev.augur.confirm.result.Confirmation;
import dev.augur.confirm.result.Judgement;
import dev.augur.trace.Response;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Races some actions from one starting state, and judges each forced order by the serial ones. */
public final class Contest {
  private final Arena arena;
  private final Contents start;
  private final List<Action> actions;
  private final Comparison comparison;

  /** The ending of each serial order, and of each beginning of one. */
  private final Map<List<Action>, Ending> serial = new LinkedHashMap<>();

  private final Map<List<Turn>, Bout> bouts = new LinkedHashMap<>();

  /** When the serial orders last began to run again, in seconds. */
  private long repeated;

  /**
   * Runs the serial orders.
   *
   * @param actions two or three; the same object twice for an action that races itself
   */
  public Contest(Arena arena, Contents start, List<Action> actions) {
    this.arena = arena;
    this.start = start;
    this.actions = List.copyOf(actions);
    this.comparison = new Comparison(arena.noise());
    serial.put(List.of(), new Ending(List.of(), new Aftermath(0, List.of(), Set.of(), 0, 0)));
    orders().forEach(order -> runInOrder(order).forEach(serial::putIfAbsent));
  }

  /**
   * Tries every split of the actions on what the arena holds now, and puts that back afterwards.
   */
  public static Confirmation settle(Arena arena, List<Action> actions) {
    arena.followSchema();
    Contents start = arena.contents();
    try {
      Contest contest = new Contest(arena, start, actions);
      actions.forEach(contest::requireWork);
      for (List<Turn> turns : contest.splits()) {
        Bout bout = contest.force(turns, harm -> false);
        if (bout.harm() != null) {
          return Verdicts.harm(bout);
        }
      }
      return Verdicts.harmless(contest);
    } catch (Unrepeatable failure) {
      return Confirmation.of(Judgement.NOT_REPEATABLE, String.valueOf(failure.getMessage()));
    } finally {
      arena.restore(start);
    }
  }

  private void requireWork(Action action) {
    List<Performance> performances = serially(action);
    if (performances.stream().allMatch(performance -> performance.sent().isEmpty())) {
      throw new Unrepeatable(action.name() + " sent no SQL through the proxy.");
    }
    if (performances.stream().noneMatch(performance -> performance.status().succeeded())) {
      throw new Unrepeatable(
          "%s does not succeed in any serial order: it ends in %s."
              .formatted(action.name(), performances.get(0).status().text()));
    }
  }

  /** What the action did in each serial order. */
  public List<Performance> serially(Action action) {
    return serial.values().stream()
        .flatMap(ending -> ending.performances().stream())
        .filter(performance -> performance.action() == action)
        .toList();
  }

  public List<Bout> bouts() {
    return List.copyOf(bouts.values());
  }

  /** See {@link Comparison#blindSpots}. */
  public Set<String> blindSpots() {
    return comparison.blindSpots();
  }

  /** The orders in which one action is held at some statement while the others run whole. */
  public List<List<Turn>> splits() {
    Set<List<Object>> rows = new HashSet<>();
    Set<CopiedTable> sharedRows =
        actions.stream()
            .flatMap(action -> ending(List.of(action)).aftermath().changes().stream())
            .filter(change -> !rows.add(List.of(change.table(), change.key())))
            .map(RowChange::table)
            .collect(toSet());
    List<List<Turn>> splits = new ArrayList<>();
    for (List<Action> order : orders()) {
      List<Integer> lanes = lanes(order);
      for (Turn.Point point :
          new SplitPoints(arena.links(), ending(order), ending(reversed(order)), sharedRows)
              .all()) {
        List<Turn> turns = new ArrayList<>();
        lanes.forEach(lane -> turns.add(new Turn(lane, turns.isEmpty() ? point : null)));
        splits.add(turns);
      }
    }
    return splits;
  }

  /** Whether the action that goes first comes to its point, as far as its serial run shows. */
  public boolean canForce(List<Turn> turns) {
    Turn first = turns.get(0);
    return ending(List.of(actions.get(first.lane()))).performances().get(0).sent().stream()
        .anyMatch(sent -> sent.point().equals(first.until()));
  }

  /** The reads of an action that it makes otherwise once the others have run. */
  public List<Gist> sensitiveReads(Action action) {
    List<Action> order =
        orders().stream().filter(one -> one.get(0) == action).findFirst().orElseThrow();
    Ending first = ending(order);
    Ending last = ending(reversed(order));
    return SplitPoints.affected(
            first.performances().get(0), first, last.performances().get(order.size() - 1), last)
        .stream()
        .map(Sent::gist)
        .filter(gist -> !gist.writes())
        .toList();
  }

  /**
   * Forces one order. Harm counts only if it survives a second run of the serial orders, which
   * shows the noise, and happens again.
   *
   * @param known whether the same harm has passed those tests before
   */
  public Bout force(List<Turn> turns, Predicate<Bout> known) {
    Bout bout = bouts.get(turns);
    if (bout == null) {
      bout = judge(turns, race(turns));
      if (bout.harm() != null && !known.test(bout)) {
        bout = verified(bout);
      }
      bouts.put(turns, bout);
    }
    return bout;
  }

  private Bout verified(Bout suspect) {
    Aftermath raced = suspect.ending().aftermath();
    // A clock shows as noise once serial orders have run both before the race and after it.
    if (repeated == 0 || (raced.ended() > repeated && comparison.holdsPlainTime(raced))) {
      repeatSerialOrders();
    }
    List<Turn> turns = suspect.turns();
    Bout bout = judge(turns, suspect.ending());
    if (bout.harm() == null) {
      return bout;
    }
    Bout again = judge(turns, race(turns));
    return again.harm() != null ? again : judge(turns, race(turns));
  }

  private void repeatSerialOrders() {
    repeated = Instant.now().getEpochSecond();
    for (List<Action> order : orders()) {
      Map<List<Action>, Ending> second = runInOrder(order);
      if (!requireNonNull(second.get(order)).kinds().equals(ending(order).kinds())) {
        throw new Unrepeatable(
            "Two runs of one serial order, from the same rows, were answered differently: the application keeps state outside the database.");
      }
      second.forEach(
          (beginning, ending) ->
              comparison.learn(ending(beginning).aftermath(), ending.aftermath()));
    }
  }

  private Map<List<Action>, Ending> runInOrder(List<Action> order) {
    arena.restore(start);
    int run = arena.runs() + 1;
    long began = Instant.now().getEpochSecond();
    Map<List<Action>, Ending> endings = new LinkedHashMap<>();
    List<Performance> performances = new ArrayList<>();
    for (Action action : order) {
      performances.addAll(arena.perform(List.of(action), List.of(new Turn(0, null))));
      endings.put(order.subList(0, performances.size()), end(run, began, performances));
    }
    return endings;
  }

  private Ending race(List<Turn> turns) {
    for (int attempt = 0; attempt < 2; attempt++) {
      arena.restore(start);
      long began = Instant.now().getEpochSecond();
      List<Performance> performances = arena.perform(actions, turns);
      Ending ending = end(arena.runs(), began, performances);
      Performance first = performances.get(turns.get(0).lane());
      Status alone = ending(List.of(first.action())).performances().get(0).status();
      // A cache may spare an action some of its statements. But then it must still do its work.
      if (first.sent().stream().anyMatch(sent -> sent.point().equals(turns.get(0).until()))
          || (first.status().kind() == alone.kind()
              && first.wrote() == ending(List.of(first.action())).performances().get(0).wrote())) {
        return ending;
      }
    }
    throw new Unrepeatable(
        actions.get(turns.get(0).lane()).name()
            + " does its work only once, although the rows are put back: the application keeps state outside the database.");
  }

  private Ending end(int run, long began, List<Performance> performances) {
    List<RowChange> changes = start.changesTo(arena.contents());
    Set<String> keys = new HashSet<>();
    performances.stream()
        .flatMap(performance -> performance.sent().stream())
        .flatMap(sent -> sent.statements().stream())
        .forEach(
            statement -> {
              if (statement.response() instanceof Response.Count count
                  && count.generatedKey() != 0) {
                keys.add(Long.toUnsignedString(count.generatedKey()));
              }
            });
    Aftermath aftermath = new Aftermath(run, changes, keys, began, Instant.now().getEpochSecond());
    comparison.add(aftermath);
    return new Ending(List.copyOf(performances), aftermath);
  }

  private Bout judge(List<Turn> turns, Ending raced) {
    List<Ending> plausible =
        serial.values().stream()
            .filter(order -> answersAlike(raced.performances(), order.performances()))
            .toList();
    List<Ending> alike =
        plausible.stream()
            .filter(order -> comparison.same(raced.aftermath(), order.aftermath()))
            .toList();
    if (!alike.isEmpty()) {
      boolean unusual =
          raced.performances().stream().allMatch(performance -> performance.status().succeeded())
              && alike.stream().allMatch(order -> raced.path().size() > order.path().size());
      return new Bout(turns, raced, null, unusual);
    }
    Bout bout = new Bout(turns, raced, null, false);
    return new Bout(turns, raced, harm(bout), false);
  }

  private Harm harm(Bout bout) {
    Ending raced = bout.ending();
    Optional<Performance> crashed =
        raced.performances().stream()
            .filter(one -> one.status().kind() == Status.Kind.CRASHED)
            .filter(
                one ->
                    serially(one.action()).stream()
                        .noneMatch(other -> other.status().kind() == Status.Kind.CRASHED))
            .findFirst();
    Map<String, Aftermath> orders = new LinkedHashMap<>();
    Set<String> likely = new HashSet<>();
    serial.forEach(
        (order, ending) -> {
          if (order.size() == actions.size() || (crashed.isPresent() && !order.isEmpty())) {
            String name = Verdicts.nameOfOrder(lanes(order));
            orders.put(name, ending.aftermath());
            // If the rows are some order's, only the statuses are wrong.
            if (comparison.same(raced.aftermath(), ending.aftermath())
                || answersAlike(raced.performances(), ending.performances())) {
              likely.add(name);
            }
          }
        });
    List<Wound> wounds =
        new ArrayList<>(new Wounds(comparison, raced.aftermath(), orders, likely).all());
    if (crashed.isPresent()) {
      Sent failed =
          crashed.get().sent().stream()
              .filter(Sent::failed)
              .reduce((one, later) -> later)
              .or(bout::firstHeld)
              .orElse(null);
      return new Harm(Harm.Kind.CRASH, crashed.get(), failed, wounds);
    }
    Performance culprit = raced.performances().get(bout.turns().get(0).lane());
    long held = bout.firstHeld().map(Sent::order).orElse(0L);
    // The first write to a damaged table after the hold is the cause, and the rest follows from it.
    List<Sent> suspects =
        new ArrayList<>(culprit.sent().stream().filter(sent -> sent.order() >= held).toList());
    raced.performances().stream()
        .filter(one -> one != culprit)
        .forEach(one -> suspects.addAll(one.sent()));
    for (Sent sent : suspects) {
      Set<CopiedTable> written = arena.links().written(sent.gist());
      if (wounds.stream().anyMatch(wound -> written.contains(wound.table()))) {
        wounds.sort(Comparator.comparing(wound -> !written.contains(wound.table())));
        return new Harm(Harm.Kind.ROWS, culprit, sent, wounds);
      }
    }
    return new Harm(
        wounds.isEmpty() ? Harm.Kind.STATUSES : Harm.Kind.ROWS,
        culprit,
        bout.firstHeld().orElse(null),
        wounds);
  }

  /** Whether each action is answered as in the order, or was turned away and is not in it. */
  private boolean answersAlike(List<Performance> raced, List<Performance> order) {
    if (order.isEmpty()) {
      return raced.stream().allMatch(this::wasTurnedAway);
    }
    Performance expected = order.get(0);
    for (int lane = 0; lane < raced.size(); lane++) {
      Performance one = raced.get(lane);
      boolean alike =
          one.status().kind() == expected.status().kind()
              || (one.status().succeeded() && expected.status().succeeded() && wasTurnedAway(one));
      List<Performance> rest = new ArrayList<>(raced);
      rest.remove(lane);
      if (one.action() == expected.action()
          && alike
          && answersAlike(rest, order.subList(1, order.size()))) {
        return true;
      }
    }
    return false;
  }

  /** A form that is shown again, where it would have redirected, is a refusal too. */
  private boolean wasTurnedAway(Performance performance) {
    Status alone = ending(List.of(performance.action())).performances().get(0).status();
    Status status = performance.status();
    return status.kind() == Status.Kind.REFUSED
        || (status.succeeded() && alone.succeeded() && status.kind() != alone.kind());
  }

  private Ending ending(List<Action> order) {
    return requireNonNull(serial.get(order));
  }

  private List<Integer> lanes(List<Action> order) {
    List<Integer> lanes = new ArrayList<>();
    for (Action action : order) {
      lanes.add(
          IntStream.range(0, actions.size())
              .filter(lane -> actions.get(lane) == action && !lanes.contains(lane))
              .findFirst()
              .orElseThrow());
    }
    return lanes;
  }

  private List<List<Action>> orders() {
    return permutations(actions).distinct().toList();
  }

  private static Stream<List<Action>> permutations(List<Action> items) {
    if (items.isEmpty()) {
      return Stream.of(List.of());
    }
    return IntStream.range(0, items.size())
        .boxed()
        .flatMap(
            at -> {
              List<Action> rest = new ArrayList<>(items);
              Action head = rest.remove((int) at);
              return permutations(rest)
                  .map(tail -> Stream.concat(Stream.of(head), tail.stream()).toList());
            });
  }

  private static List<Action> reversed(List<Action> order) {
    List<Action> reversed = new ArrayList<>(order);
    Collections.reverse(reversed);
    return reversed;
  }
}
