package dev.augur.confirm;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.augur.confirm.copy.Contents;
import dev.augur.confirm.copy.RecordedPast;
import dev.augur.confirm.race.Action;
import dev.augur.confirm.race.Arena;
import dev.augur.confirm.race.Bout;
import dev.augur.confirm.race.Contest;
import dev.augur.confirm.race.Performance;
import dev.augur.confirm.race.Stint;
import dev.augur.confirm.race.Unrepeatable;
import dev.augur.confirm.race.Verdicts;
import dev.augur.confirm.result.Confirmation;
import dev.augur.confirm.result.Judgement;
import dev.augur.predictor.result.CodeSite;
import dev.augur.predictor.result.Incompleteness;
import dev.augur.predictor.result.Witness;
import dev.augur.trace.InputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Races the requests of each witness, and then the other pairs, and keeps what came of each. */
final class Inquiry {
  /** Three requests have six serial orders, and four would have 24. */
  private static final int MOST_REQUESTS = 3;

  private static final int MOST_RINGS = 10;
  private static final int NAMED_ROUTES = 5;

  private final Arena arena;
  private final RecordedPast past;
  private final Map<Integer, Visit> visits;
  private final Doorway doorway;
  private final Blame blame;
  private final ConfirmOptions options;

  /** For each set of requests, what to say of a race of theirs that did no harm. */
  private final Map<List<Integer>, Confirmation> harmless = new LinkedHashMap<>();

  private final List<Discovery> harms = new ArrayList<>();
  private final IdentityHashMap<Discovery, List<Suspicion>> owners = new IdentityHashMap<>();
  private final Map<List<Integer>, Set<String>> blindSpots = new HashMap<>();
  private final Set<CodeSite> harmful = new HashSet<>();
  private final Set<List<Integer>> unproposed = new LinkedHashSet<>();
  private final Set<Integer> working = new HashSet<>();
  private @Nullable Boolean concurrent;
  private final Rings rings;
  private int leftOut;

  Inquiry(
      Arena arena,
      RecordedPast past,
      Map<Integer, Visit> visits,
      Doorway doorway,
      Blame blame,
      ConfirmOptions options) {
    this.blame = blame;
    this.rings = new Rings(visits, arena.links());
    this.arena = arena;
    this.past = past;
    this.visits = visits;
    this.doorway = doorway;
    this.options = options;
  }

  /** A lower variant is tried only if its finding has done no harm by then. */
  void run() {
    List<Suspicion> shown =
        blame.suspicions().stream().filter(suspicion -> suspicion.isShown(options)).toList();
    Map<List<Integer>, List<Witness>> proposed = new LinkedHashMap<>();
    shown.stream()
        .flatMap(suspicion -> suspicion.witnesses().stream())
        .forEach(
            witness ->
                proposed
                    .computeIfAbsent(Suspicion.requests(witness), ids -> new ArrayList<>())
                    .add(witness));
    Set<List<Integer>> plan = new LinkedHashSet<>();
    shown.forEach(suspicion -> plan.add(Suspicion.requests(suspicion.witnesses().get(0))));
    List<List<Integer>> others =
        Pairings.of(visits.values(), past).stream()
            .filter(ids -> !plan.contains(ids) && isWanted(ids, shown))
            .toList();
    others.stream().limit(options.pairs()).forEach(unproposed::add);
    plan.addAll(unproposed);
    leftOut = others.size() - unproposed.size();
    if (plan.isEmpty() && !options.only().isEmpty()) {
      throw new InputException(
          "--only " + options.only().get(0) + ": no race of this trace has that fingerprint");
    }
    doorway.requireProxy();
    for (List<Integer> ids : plan) {
      if (shown.size() >= options.only().size()
          && !options.only().isEmpty()
          && shown.stream().map(Suspicion::site).allMatch(harmful::contains)) {
        unproposed.retainAll(harmless.keySet());
        break;
      }
      options
          .progress()
          .accept("racing requests, %d of %d".formatted(harmless.size() + 1, plan.size()));
      ask(ids, proposed.getOrDefault(ids, List.of()));
    }
    // With --only, the pair without the culprit was not tried.
    rings.all(!options.only().isEmpty()).stream()
        .filter(ids -> !harmless.containsKey(ids))
        .limit(MOST_RINGS)
        .toList()
        .forEach(ids -> ask(ids, proposed.getOrDefault(ids, List.of())));
    for (Suspicion suspicion : shown) {
      for (Witness witness : suspicion.witnesses()) {
        List<Integer> ids = Suspicion.requests(witness);
        if (!harmless.containsKey(ids) && !harmful.contains(suspicion.site())) {
          ask(ids, proposed.getOrDefault(ids, List.of()));
        }
      }
    }
  }

  private void ask(List<Integer> ids, List<Witness> witnesses) {
    try {
      harmless.put(ids, race(ids, witnesses));
    } catch (Unrepeatable failure) {
      harmless.put(
          ids, Confirmation.of(Judgement.NOT_REPEATABLE, String.valueOf(failure.getMessage())));
    }
  }

  /** With {@code --only}, every pair whose harm could be blamed on the race. */
  private boolean isWanted(List<Integer> ids, List<Suspicion> shown) {
    return options.only().isEmpty()
        || ids.stream()
            .flatMap(id -> visit(id).writeShapes().stream())
            .anyMatch(shape -> shown.stream().anyMatch(one -> one.turnsOn(shape, visits)))
        || ids.stream()
            .map(id -> visit(id).request().route())
            .anyMatch(
                route -> options.only().stream().anyMatch(only -> Discovery.mayName(only, route)));
  }

  private Confirmation race(List<Integer> ids, List<Witness> witnesses) {
    if (!visits.keySet().containsAll(ids)) {
      throw new Unrepeatable("Some of its SQL belongs to no HTTP request that can be sent again.");
    }
    if (ids.size() > MOST_REQUESTS || ids.size() < 2) {
      throw new Unrepeatable(
          "It takes %d requests, and Augur races two or three.".formatted(ids.size()));
    }
    if (Boolean.FALSE.equals(concurrent)) {
      throw new Unrepeatable(Verdicts.ONE_AT_A_TIME);
    }
    List<Action> actions = ids.stream().<Action>map(id -> visit(id).action()).toList();
    String complaint = "";
    Contest chosen = null;
    for (Contents start : startingStates(ids)) {
      Contest contest = new Contest(arena, start, actions);
      List<String> idle =
          ids.stream()
              .map(id -> complaint(visit(id), contest))
              .filter(text -> !text.isEmpty())
              .toList();
      // One that was turned away in the recording may be turned away here for another reason.
      boolean lively =
          ids.stream()
              .map(this::visit)
              .allMatch(
                  visit -> contest.serially(visit.action()).stream().anyMatch(visit::getsItsWay));
      complaint = complaint.isEmpty() && !idle.isEmpty() ? idle.get(0) : complaint;
      chosen = idle.isEmpty() && (lively || chosen == null) ? contest : chosen;
      if (idle.isEmpty() && lively) {
        break;
      }
    }
    if (chosen == null) {
      throw new Unrepeatable(complaint);
    }
    if (ids.size() == 2 && !ids.get(0).equals(ids.get(1))) {
      rings.observe(visit(ids.get(0)), visit(ids.get(1)), chosen);
    }
    return force(ids, chosen, witnesses);
  }

  /**
   * The rows before the first request. A later one may need what came between, such as its login,
   * so next come the rows before the last, without the others' changes and then with them.
   */
  private List<Contents> startingStates(List<Integer> ids) {
    int last = ids.get(ids.size() - 1);
    Contents late = past.before(last);
    Contents undone = late;
    for (int at = ids.size() - 2; at >= 0; at--) {
      undone = ids.get(at) == last ? undone : undone.without(past.changesOf(ids.get(at)));
    }
    List<Contents> states = new ArrayList<>();
    for (Contents state : List.of(past.before(ids.get(0)), undone, late)) {
      if (states.stream().noneMatch(known -> known.changesTo(state).isEmpty())) {
        states.add(state);
      }
    }
    return states;
  }

  /** Empty if the request does its work in some serial order. */
  private String complaint(Visit visit, Contest contest) {
    List<Performance> performances = contest.serially(visit.action());
    if (performances.stream().anyMatch(visit::didItsWork)) {
      working.add(visit.id());
      return "";
    }
    Performance performance = performances.get(0);
    return "%s no longer does its work: it answers %s%s, and answered %d in the recording. %s"
        .formatted(
            visit.request().route(),
            performance.status().text(),
            performance.wrote() ? "" : " and writes nothing",
            visit.request().status(),
            arena.obstacles().isEmpty()
                ? "Its session may have expired, or it needs state outside the database."
                : "Perhaps that is because " + arena.obstacles().get(0) + ".");
  }

  private Confirmation force(List<Integer> ids, Contest contest, List<Witness> witnesses) {
    Set<List<Stint>> orders = new LinkedHashSet<>();
    witnesses.stream()
        .map(witness -> Suspicion.turns(witness, visits))
        .filter(turns -> !turns.isEmpty() && contest.canForce(turns))
        .forEach(orders::add);
    // Three requests have very many splits, and one that only reads can only crash.
    if (orders.isEmpty()
        || (ids.size() == 2 && ids.stream().noneMatch(id -> visit(id).isHarmless()))) {
      orders.addAll(contest.splits());
    }
    for (List<Stint> turns : orders) {
      Bout bout =
          contest.force(
              turns,
              seen ->
                  harms.stream()
                      .anyMatch(
                          harm ->
                              harm.hasDamageOf(new Discovery(ids, contest, seen, arena.links()))));
      if (bout.harm() != null) {
        Discovery harm = new Discovery(ids, contest, bout, arena.links());
        harms.add(harm);
        owners.put(harm, blame.owners(harm));
        owners(harm).forEach(owner -> harmful.add(owner.site()));
      }
      if (!bout.waited(Performance.Wait.AT_THE_DOOR)) {
        concurrent = bout.overlapped() ? Boolean.TRUE : concurrent;
        continue;
      }
      Action held = visit(ids.get(turns.get(0).lane())).action();
      concurrent = concurrent != null ? concurrent : doorway.admitsSecond(contest, held);
      if (!concurrent) {
        throw new Unrepeatable(Verdicts.ONE_AT_A_TIME);
      }
    }
    blindSpots.put(ids, contest.blindSpots());
    return Verdicts.harmless(contest);
  }

  private Visit visit(int id) {
    return requireNonNull(visits.get(id));
  }

  List<Suspicion> owners(Discovery harm) {
    return requireNonNull(owners.get(harm));
  }

  List<Discovery> harms() {
    return harms;
  }

  Confirmation withoutHarm(Suspicion suspicion, Witness witness) {
    for (String blind : blindSpots.getOrDefault(Suspicion.requests(witness), Set.of())) {
      if (suspicion.damaged().contains(blind)) {
        return Confirmation.of(
            Judgement.NOT_REPEATABLE,
            "Two runs of one serial order leave "
                + blind
                + " differently, so damage to it would not show.");
      }
    }
    return requireNonNull(harmless.get(Suspicion.requests(witness)));
  }

  List<String> notes() {
    List<String> notes = new ArrayList<>();
    notes.add(
        "Raced %d sets of requests in the application, %d of them beyond the model's, in %d runs."
            .formatted(harmless.size(), unproposed.size(), arena.runs()));
    if (leftOut > 0) {
      notes.add(
          "%d more pairs share a table, but have no race in the model; --pairs raises the limit."
              .formatted(leftOut));
    }
    return notes;
  }

  /**
   * Two requests that cannot run from one state are no news. One that works in no state is, since
   * it was never raced.
   */
  List<Incompleteness> incomplete() {
    List<List<Integer>> failed =
        unproposed.stream()
            .filter(
                ids -> requireNonNull(harmless.get(ids)).judgement() == Judgement.NOT_REPEATABLE)
            .filter(ids -> ids.get(0).equals(ids.get(1)) || !working.containsAll(ids))
            .toList();
    if (failed.isEmpty()) {
      return List.of();
    }
    String routes =
        failed.stream()
            .map(
                ids ->
                    visit(working.contains(ids.get(1)) ? ids.get(0) : ids.get(1)).request().route())
            .distinct()
            .limit(NAMED_ROUTES)
            .collect(joining(", "));
    return List.of(
        new Incompleteness(
            Incompleteness.Cause.UNDECIDED,
            "Some requests could not be raced in the application: " + routes + ".",
            requireNonNull(harmless.get(failed.get(0))).summary()));
  }
}
