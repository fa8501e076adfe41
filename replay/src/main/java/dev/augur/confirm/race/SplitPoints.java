package dev.augur.confirm.race;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.augur.confirm.compare.Noise;
import dev.augur.confirm.copy.CopiedTable;
import dev.augur.confirm.copy.Gist;
import dev.augur.confirm.copy.TableLinks;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Where it is worth holding one action while the others run whole. Only its statements that touch
 * the others count: a hold before the first of them, or after the last, is a serial order.
 */
final class SplitPoints {
  /** Up to so many holds are all tried. More are thinned out by what the serial runs showed. */
  private static final int FEW = 10;

  private static final int ROUNDS = 2;

  private final TableLinks links;
  private final Set<CopiedTable> sharedRows;
  private final Ending first;
  private final Ending last;
  private final Performance early;
  private final Performance late;
  private final List<Performance> othersLate;
  private final List<Performance> othersEarly;

  /**
   * @param first a serial order that begins with the action
   * @param last the opposite order
   * @param sharedRows the tables in which two of the actions, each alone, change the same row
   */
  SplitPoints(TableLinks links, Ending first, Ending last, Set<CopiedTable> sharedRows) {
    this.links = links;
    this.sharedRows = sharedRows;
    this.first = first;
    this.last = last;
    int others = first.performances().size() - 1;
    early = first.performances().get(0);
    late = last.performances().get(others);
    othersLate = first.performances().subList(1, others + 1);
    othersEarly = new ArrayList<>(last.performances().subList(0, others));
    Collections.reverse(othersEarly);
  }

  List<Stint.Point> all() {
    Set<CopiedTable> written = new HashSet<>();
    Set<CopiedTable> reached = new HashSet<>();
    Stream.concat(othersEarly.stream(), othersLate.stream())
        .flatMap(other -> other.sent().stream())
        .map(Sent::gist)
        .forEach(
            gist -> {
              written.addAll(claimed(gist));
              reached.addAll(links.reached(gist));
            });
    Predicate<Sent> sharesTable =
        sent ->
            !Collections.disjoint(links.reached(sent.gist()), written)
                || !Collections.disjoint(claimed(sent.gist()), reached);
    List<Stint.Point> coarse = everyGap(sharesTable);
    return coarse.size() <= FEW ? coarse : thinned(sharesTable);
  }

  private Set<CopiedTable> claimed(Gist gist) {
    return gist.effect() == Gist.Effect.LOCK ? links.named(gist.names()) : links.written(gist);
  }

  /** Also after the read that takes a snapshot, and before each lock and commit. */
  private List<Stint.Point> everyGap(Predicate<Sent> touches) {
    List<Stint.Point> points = new ArrayList<>();
    boolean begun = false;
    boolean holdsLocks = false;
    for (Sent sent : early.sent()) {
      Gist.Effect effect = sent.gist().effect();
      boolean counts = touches.test(sent) || effect == Gist.Effect.LOCK;
      if (begun && (counts || (holdsLocks && effect == Gist.Effect.END))) {
        points.add(sent.point());
      }
      begun |= counts || takesSnapshot(sent);
      holdsLocks =
          sent.leavesTransactionOpen() && (holdsLocks || (counts && effect != Gist.Effect.READ));
    }
    return points;
  }

  private boolean takesSnapshot(Sent sent) {
    return sent.gist().effect() == Gist.Effect.READ
        && sent.leavesTransactionOpen()
        && !links.reached(sent.gist()).isEmpty();
  }

  /**
   * Holds only before writes: those that depend on the order, and those to tables in which the
   * others change the same row or read something that depends on it. Of a loop, it takes the first
   * rounds.
   */
  private List<Stint.Point> thinned(Predicate<Sent> sharesTable) {
    Set<Stint.Point> affected =
        affected(early, first, late, last).stream().map(Sent::point).collect(toSet());
    Set<CopiedTable> contested = new HashSet<>(sharedRows);
    for (int at = 0; at < othersEarly.size(); at++) {
      affected(othersEarly.get(at), last, othersLate.get(at), first)
          .forEach(sent -> contested.addAll(links.named(sent.gist().names())));
    }
    List<Stint.Point> points = new ArrayList<>();
    Map<List<Object>, Integer> rounds = new HashMap<>();
    boolean begun = false;
    for (Sent sent : early.sent()) {
      Set<CopiedTable> claimed = claimed(sent.gist());
      boolean depends = affected.contains(sent.point()) && sharesTable.test(sent);
      boolean counts = depends || !Collections.disjoint(claimed, contested);
      if (begun
          && counts
          && !claimed.isEmpty()
          && rounds.merge(List.of(sent.gist().shape(), depends), 1, Integer::sum) <= ROUNDS) {
        points.add(sent.point());
      }
      begun |= counts || takesSnapshot(sent);
    }
    return points;
  }

  /** The statements that do something else in the other run, or are not sent there. */
  static List<Sent> affected(Performance one, Ending ofOne, Performance other, Ending ofOther) {
    // Masking is costly, and most statements are the same to the letter.
    Set<String> others = new HashSet<>();
    unmatched(other, one).forEach(sent -> others.add(steady(sent, ofOther)));
    return unmatched(one, other).filter(sent -> !others.contains(steady(sent, ofOne))).toList();
  }

  private static Stream<Sent> unmatched(Performance one, Performance other) {
    Set<List<?>> others = other.sent().stream().map(SplitPoints::verbatim).collect(toSet());
    return one.sent().stream().filter(sent -> !others.contains(verbatim(sent)));
  }

  private static List<?> verbatim(Sent sent) {
    return sent.statements().stream()
        .map(statement -> List.of(statement.sql(), statement.parameters(), statement.response()))
        .toList();
  }

  private static String steady(Sent sent, Ending ending) {
    return sent.statements().stream()
        .map(statement -> Noise.steady(statement, ending.residue().keys()))
        .collect(joining("\n"));
  }
}
