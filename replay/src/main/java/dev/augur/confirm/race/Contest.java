package dev.augur.confirm.race;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.augur.confirm.compare.Comparison;
import dev.augur.confirm.compare.Residue;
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
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
  private final Umpire umpire;

  /** The ending of each serial order, and of each beginning of one. */
  private final Map<List<Action>, Ending> serial = new LinkedHashMap<>();

  private final Map<List<Stint>, Bout> bouts = new LinkedHashMap<>();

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
    this.umpire = new Umpire(this.actions, serial, comparison, arena.links());
    serial.put(List.of(), new Ending(List.of(), new Residue(0, List.of(), Set.of(), 0, 0)));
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
      for (List<Stint> turns : contest.splits()) {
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
    if (performances.stream()
        .flatMap(one -> one.sent().stream())
        .allMatch(sent -> sent.gist().effect() == Gist.Effect.OTHER)) {
      throw new Unrepeatable(
          action.name() + " sent no SQL through the proxy that reads or writes rows.");
    }
    if (performances.stream().noneMatch(performance -> performance.status().succeeded())) {
      throw new Unrepeatable(
          "%s does not succeed in any serial order: it ends in %s."
              .formatted(action.name(), performances.get(0).status().text()));
    }
  }

  /** What the action did in each serial order. */
  public List<Performance> serially(Action action) {
    return umpire.serially(action);
  }

  public Contents start() {
    return start;
  }

  public List<Bout> bouts() {
    return List.copyOf(bouts.values());
  }

  /** See {@link Comparison#blindSpots}. */
  public Set<String> blindSpots() {
    return comparison.blindSpots();
  }

  /** The orders in which one action is held at some statement while the others run whole. */
  public List<List<Stint>> splits() {
    Set<List<Object>> rows = new HashSet<>();
    Set<CopiedTable> sharedRows =
        actions.stream()
            .flatMap(action -> umpire.ending(List.of(action)).residue().changes().stream())
            .filter(change -> !rows.add(List.of(change.table(), change.key())))
            .map(RowChange::table)
            .collect(toSet());
    List<List<Stint>> splits = new ArrayList<>();
    for (List<Action> order : orders()) {
      List<Integer> lanes = umpire.lanes(order);
      for (Stint.Point point :
          new SplitPoints(
                  arena.links(), umpire.ending(order), umpire.ending(reversed(order)), sharedRows)
              .all()) {
        List<Stint> turns = new ArrayList<>();
        lanes.forEach(lane -> turns.add(new Stint(lane, turns.isEmpty() ? point : null)));
        splits.add(turns);
      }
    }
    return splits;
  }

  /** Whether the action that goes first comes to its point, as far as its serial run shows. */
  public boolean canForce(List<Stint> turns) {
    Stint first = turns.get(0);
    return umpire.ending(List.of(actions.get(first.lane()))).performances().get(0).sent().stream()
        .anyMatch(sent -> sent.point().equals(first.until()));
  }

  /** The reads of an action that it makes otherwise once the others have run. */
  public List<Gist> sensitiveReads(Action action) {
    List<Action> order =
        orders().stream().filter(one -> one.get(0) == action).findFirst().orElseThrow();
    Ending first = umpire.ending(order);
    Ending last = umpire.ending(reversed(order));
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
  public Bout force(List<Stint> turns, Predicate<Bout> known) {
    Bout bout = bouts.get(turns);
    if (bout == null) {
      bout = umpire.judge(turns, race(turns));
      Harm harm = bout.harm();
      if (harm != null
          && (!known.test(bout) || harm.wounds().stream().anyMatch(arena.noise()::mayExplain))) {
        bout = verified(bout);
      }
      bouts.put(turns, bout);
    }
    return bout;
  }

  private Bout verified(Bout suspect) {
    // What follows the clock, such as an age, shows as noise only once serial orders have run both
    // before the race and after it.
    repeatSerialOrders();
    List<Stint> turns = suspect.turns();
    Bout bout = umpire.judge(turns, suspect.ending());
    if (bout.harm() == null) {
      return bout;
    }
    Bout again = umpire.judge(turns, race(turns));
    return again.harm() != null ? again : umpire.judge(turns, race(turns));
  }

  private void repeatSerialOrders() {
    for (List<Action> order : orders()) {
      Map<List<Action>, Ending> second = runInOrder(order);
      if (!requireNonNull(second.get(order)).kinds().equals(umpire.ending(order).kinds())) {
        throw new Unrepeatable(
            "Two runs of one serial order, from the same rows, were answered differently: the application keeps state outside the database.");
      }
      second.forEach(
          (beginning, ending) ->
              comparison.learn(umpire.ending(beginning).residue(), ending.residue()));
    }
  }

  private Map<List<Action>, Ending> runInOrder(List<Action> order) {
    arena.restore(start);
    int run = arena.runs() + 1;
    long began = Instant.now().getEpochSecond();
    Map<List<Action>, Ending> endings = new LinkedHashMap<>();
    List<Performance> performances = new ArrayList<>();
    for (Action action : order) {
      performances.addAll(arena.perform(List.of(action), List.of(new Stint(0, null))));
      endings.put(order.subList(0, performances.size()), end(run, began, performances));
    }
    return endings;
  }

  private Ending race(List<Stint> turns) {
    for (int attempt = 0; attempt < 2; attempt++) {
      arena.restore(start);
      long began = Instant.now().getEpochSecond();
      List<Performance> performances = arena.perform(actions, turns);
      Ending ending = end(arena.runs(), began, performances);
      Performance first = performances.get(turns.get(0).lane());
      Status alone = umpire.ending(List.of(first.action())).performances().get(0).status();
      // A cache may spare an action some of its statements. But then it must still do its work.
      if (first.sent().stream().anyMatch(sent -> sent.point().equals(turns.get(0).until()))
          || (first.status().kind() == alone.kind()
              && first.wrote()
                  == umpire.ending(List.of(first.action())).performances().get(0).wrote())) {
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
    performances.stream()
        .flatMap(performance -> performance.sent().stream())
        .map(Sent::gist)
        .filter(Gist::writes)
        .forEach(
            write ->
                arena
                    .links()
                    .named(write.targets())
                    .forEach(table -> arena.noise().sawWrite(table, write)));
    Residue residue = new Residue(run, changes, keys, began, Instant.now().getEpochSecond());
    comparison.add(residue);
    return new Ending(List.copyOf(performances), residue);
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
