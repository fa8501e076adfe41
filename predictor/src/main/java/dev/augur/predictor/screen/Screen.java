package dev.augur.predictor.screen;

import dev.augur.predictor.conflict.Conflicts;
import dev.augur.predictor.conflict.Link;
import dev.augur.predictor.conflict.Pattern;
import dev.augur.predictor.conflict.Turns;
import dev.augur.predictor.infer.Twins;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.unit.Units;
import dev.augur.predictor.window.Deadline;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the sets of units that could form a cycle, and groups them by code site.
 *
 * <p>Every cycle has a pivot: a unit that another can overtake (see {@link Link#firstIsOpen}). So
 * the screen starts only from those, and follows conflicts from there back to it.
 */
public final class Screen {
  /** In a trace with no more units, every unit is compared with every other. */
  public static final int SMALL_TRACE = 32;

  /**
   * Of the units that send the same statements and cannot be a pivot, so many are screened for
   * deadlocks.
   */
  private static final int SCREENED_FOR_DEADLOCKS = 50;

  private static final long TWIN = 1;

  private final Units units;
  private final Conflicts conflicts;
  private final Neighbours neighbours;
  private final int wanted;
  private final Map<Integer, Integer> turns;
  private final Deadline deadline;
  private final int[] pivots;
  private final Links links;

  public Screen(Units units, Conflicts conflicts, int instancesPerSite, Deadline deadline) {
    this.units = units;
    this.conflicts = conflicts;
    this.deadline = deadline;
    wanted = instancesPerSite;
    links = new Links(units.all(), conflicts, Set.of());
    neighbours =
        new Neighbours(
            units.all(),
            conflicts,
            units.all().size() <= SMALL_TRACE ? SMALL_TRACE : instancesPerSite);
    pivots = modelled().filter(unit -> !conflicts.of(unit).isAtomic()).toArray();
    turns = hasPivots() ? Turns.among(modelled().sequential(), conflicts) : Map.of();
  }

  /** If not, no execution of the trace's units, or of their twins, is a violation. */
  public boolean hasPivots() {
    return pivots.length > 0;
  }

  /** The sites of two units and, with {@code twins}, of a unit and its copy. */
  public List<Site> pairs(@Nullable Twins twins) {
    Sites sites = new Sites(wanted, turns);
    modelled()
        .forEach(
            unit -> {
              deadline.check();
              boolean pivot = Arrays.binarySearch(pivots, unit) >= 0;
              boolean forDeadlocks =
                  neighbours.rankInKind(unit) <= SCREENED_FOR_DEADLOCKS
                      && !conflicts.level().isPortable();
              if (!pivot && !forDeadlocks) {
                return;
              }
              if (twins != null
                  && (neighbours.rankInKind(unit) <= Neighbours.THOROUGH
                      || turns.containsKey(unit))) {
                addPair(withCopy(unit, twins), TWIN, List.of(unit), forDeadlocks, sites);
              }
              for (int other : neighbours.forPairs(unit)) {
                if (links.mayOverlap(unit, other)) {
                  addPair(
                      links.between(unit, other),
                      0,
                      List.of(Math.min(unit, other), Math.max(unit, other)),
                      forDeadlocks,
                      sites);
                }
              }
            });
    return sites.sorted();
  }

  /** A copy with a refused unit's arguments may conflict where an exact copy does not. */
  private Link withCopy(int number, Twins twins) {
    Link exact = links.between(number, number);
    Unit unit = units.all().get(number);
    return exact.mayCycle()
        ? exact
        : twins
            .ofRefused(unit, units.all())
            .map(copy -> Link.between(conflicts.of(unit), conflicts.of(copy), conflicts))
            .filter(Link::mayCycle)
            .orElse(exact);
  }

  private static void addPair(
      Link link, long kind, List<Integer> members, boolean forDeadlocks, Sites sites) {
    if (link.mayCycle() || (forDeadlocks && link.mayDeadlock())) {
      sites.add(link.signature() + kind, !link.mayCycle(), members);
    }
  }

  /** Whether the units come from more than one test or schema. */
  public boolean hasSeveralScopes() {
    return units.all().stream().anyMatch(unit -> unit.scope() != units.all().get(0).scope());
  }

  /** The sites of two units of different scopes, which meet if one is given the other's keys. */
  public List<Site> strangers() {
    return hasSeveralScopes()
        ? new Strangers(modelled().mapToObj(units.all()::get).toList(), conflicts, wanted)
            .sites(deadline)
        : List.of();
  }

  /** The groups of more than {@code size} conflicting units that Z3 can take as one window. */
  public List<List<Integer>> groups(int size) {
    ConflictGroups groups = new ConflictGroups(neighbours, conflicts);
    return (units.all().size() <= SMALL_TRACE
            ? groups.whole(pivots)
            : groups.cores(pivots, wanted, deadline))
        .stream().filter(group -> group.size() > size).toList();
  }

  /**
   * The sites of cycles through {@code length} units.
   *
   * @param racing signatures of pairs with a race that fails the run. A window that holds one would
   *     mostly find that race again
   * @param ignored the conflicts among these families are no edges
   */
  public List<Site> cycles(int length, Set<Long> racing, Set<Pattern> ignored) {
    Links edges = ignored.isEmpty() ? links : new Links(units.all(), conflicts, ignored);
    CycleFinder.Graph graph =
        new CycleFinder.Graph(
            conflicts,
            neighbours,
            edges,
            (one, other) ->
                !racing.isEmpty() && racing.contains(links.between(one, other).signature()));
    Sites sites = new Sites(wanted, turns);
    Arrays.stream(pivots)
        .parallel()
        .forEach(pivot -> new CycleFinder(graph, pivot, length, sites, deadline).start());
    return sites.sorted();
  }

  private IntStream modelled() {
    return IntStream.range(0, units.all().size())
        .parallel()
        .filter(unit -> units.all().get(unit).modelled());
  }
}
