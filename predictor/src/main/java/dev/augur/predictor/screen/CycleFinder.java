package dev.augur.predictor.screen;

import dev.augur.predictor.conflict.Conflicts;
import dev.augur.predictor.conflict.Hashes;
import dev.augur.predictor.conflict.Link;
import dev.augur.predictor.window.Deadline;
import java.util.Arrays;
import java.util.OptionalLong;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Extends paths of conflicts from one pivot, until they lead back to it. */
final class CycleFinder {
  private static final long SESSION_ORDER = 2;

  private final Graph graph;
  private final Links links;
  private final int pivot;
  private final Sites sites;
  private final Deadline deadline;
  private final int[] path;
  private final int[] around;

  /** By place in {@link #around}: the pivot's link, or none if no cycle may use it. */
  private final @Nullable Link[] ofPivot;

  /** {@code racing} tells the pairs that no cycle may hold. */
  record Graph(
      Conflicts conflicts,
      Neighbours neighbours,
      Links links,
      BiPredicate<Integer, Integer> racing) {}

  CycleFinder(Graph graph, int pivot, int length, Sites sites, Deadline deadline) {
    this.graph = graph;
    this.pivot = pivot;
    this.sites = sites;
    this.deadline = deadline;
    links = graph.links;
    path = new int[length];
    path[0] = pivot;
    around = closers();
    ofPivot = new Link[around.length];
  }

  /**
   * At a portable level a unit may miss what its session's earlier units saw, so those can close a
   * cycle too.
   */
  private int[] closers() {
    UnitList closers = new UnitList();
    Arrays.stream(graph.neighbours.forLongCycles(pivot)).forEach(closers::add);
    for (int earlier = pivot - 1; earlier >= Math.max(0, pivot - Screen.SMALL_TRACE); earlier--) {
      if (closesBySession(earlier)) {
        closers.add(earlier);
      }
    }
    return closers.toSortedSet();
  }

  private boolean closesBySession(int unit) {
    return graph.conflicts.level().isPortable() && links.isSessionOrdered(unit, pivot);
  }

  void start() {
    deadline.check();
    for (int place = 0; around.length > 1 && place < around.length; place++) {
      Link link = linkOfPivot(place);
      if (link.firstIsOpen() && links.mayOverlap(pivot, around[place])) {
        path[1] = around[place];
        extend(2, Hashes.mix(link.conflict(), 0) + graph.conflicts.of(pivot).code());
      }
    }
  }

  private void extend(int filled, long signature) {
    deadline.check();
    int[] nearby = graph.neighbours.forLongCycles(path[filled - 1]);
    if (filled == path.length - 1) {
      close(nearby, signature);
      return;
    }
    for (int next :
        IntStream.concat(Arrays.stream(nearby), Arrays.stream(around))
            .sorted()
            .distinct()
            .toArray()) {
      OptionalLong edge = edgeTo(next, filled, nearby);
      if (edge.isPresent()) {
        path[filled] = next;
        extend(filled + 1, signature + edge.getAsLong());
      }
    }
  }

  private void close(int[] nearby, long signature) {
    int filled = path.length - 1;
    for (int place = 0; place < around.length; place++) {
      int next = around[place];
      Link back = linkOfPivot(place);
      if ((back.dependencies() > 0 || closesBySession(next))
          && !links.isSessionOrdered(pivot, next)) {
        OptionalLong edge = edgeTo(next, filled, nearby);
        if (edge.isPresent()) {
          path[filled] = next;
          sites.add(
              signature + edge.getAsLong() + Hashes.mix(back.conflict(), 0),
              false,
              Arrays.stream(path).sorted().boxed().toList());
        }
      }
    }
  }

  /** What the step from the path's end to the unit adds to the signature, if it can be taken. */
  private OptionalLong edgeTo(int next, int filled, int[] nearby) {
    int last = path[filled - 1];
    boolean ordered = links.isSessionOrdered(last, next);
    if (!(ordered || Arrays.binarySearch(nearby, next) >= 0)
        || isOnPath(next, filled)
        || links.isSessionOrdered(next, last)) {
      return OptionalLong.empty();
    }
    Link link = links.between(last, next);
    return ordered || (link.dependencies() > 0 && !graph.racing.test(last, next))
        ? OptionalLong.of(Hashes.mix(link.conflict(), ordered ? SESSION_ORDER : 0))
        : OptionalLong.empty();
  }

  private Link linkOfPivot(int place) {
    Link link = ofPivot[place];
    if (link == null) {
      link =
          graph.racing.test(pivot, around[place]) ? Link.NONE : links.between(pivot, around[place]);
      ofPivot[place] = link;
    }
    return link;
  }

  private boolean isOnPath(int unit, int filled) {
    for (int at = 0; at < filled; at++) {
      if (path[at] == unit) {
        return true;
      }
    }
    return false;
  }
}
