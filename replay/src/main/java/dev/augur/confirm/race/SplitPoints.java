package dev.augur.confirm.race;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.augur.confirm.compare.Noise;
import dev.augur.confirm.copy.CopiedTable;
import dev.augur.confirm.copy.Gist;
import dev.augur.confirm.copy.TableLinks;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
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

  private final TableLinks links;
  private final Ending first;
  private final Ending last;
  private final Performance early;
  private final Performance late;
  private final List<Performance> othersLate;
  private final List<Performance> othersEarly;

  /**
   * @param first a serial order that begins with the action
   * @param last the opposite order
   */
  SplitPoints(TableLinks links, Ending first, Ending last) {
    this.links = links;
    this.first = first;
    this.last = last;
    int others = first.performances().size() - 1;
    early = first.performances().get(0);
    late = last.performances().get(others);
    othersLate = first.performances().subList(1, others + 1);
    othersEarly = new ArrayList<>(last.performances().subList(0, others));
    Collections.reverse(othersEarly);
  }

  List<Turn.Point> all() {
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
    List<Turn.Point> coarse = everyGap(sharesTable);
    return coarse.size() <= FEW ? coarse : thinned(sharesTable);
  }

  private Set<CopiedTable> claimed(Gist gist) {
    return gist.effect() == Gist.Effect.LOCK ? links.named(gist.names()) : links.written(gist);
  }

  /** Also after the read that takes a snapshot, and before each lock and commit. */
  private List<Turn.Point> everyGap(Predicate<Sent> touches) {
    List<Turn.Point> points = new ArrayList<>();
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
   * Keeps the reads whose response depends on the order, and the writes to tables in which the
   * others write, or read something that does. It does not hold between two reads.
   */
  private List<Turn.Point> thinned(Predicate<Sent> sharesTable) {
    Set<Sent> affected = affected(early, first, late, last);
    Set<CopiedTable> contested = new HashSet<>();
    for (int at = 0; at < othersEarly.size(); at++) {
      Performance one = othersEarly.get(at);
      Performance other = othersLate.get(at);
      Stream.concat(
              affected(one, last, other, first).stream(),
              affected(other, first, one, last).stream())
          .forEach(sent -> contested.addAll(links.named(sent.gist().names())));
      one.sent().forEach(sent -> contested.addAll(claimed(sent.gist())));
    }
    List<Turn.Point> points = new ArrayList<>();
    boolean begun = false;
    boolean afterClaim = false;
    for (Sent sent : early.sent()) {
      boolean claims = !Collections.disjoint(claimed(sent.gist()), contested);
      if (claims || (affected.contains(sent) && sharesTable.test(sent))) {
        if (begun && (claims || afterClaim)) {
          points.add(sent.point());
        }
        begun = true;
        afterClaim = claims;
      }
      begun |= takesSnapshot(sent);
    }
    return points;
  }

  /** The statements that do something else in the other run, or are not sent there. */
  static Set<Sent> affected(Performance one, Ending ofOne, Performance other, Ending ofOther) {
    Set<String> others = new HashSet<>();
    other.sent().forEach(sent -> others.add(steady(sent, ofOther)));
    return one.sent().stream()
        .filter(sent -> !others.contains(steady(sent, ofOne)))
        .collect(toSet());
  }

  private static String steady(Sent sent, Ending ending) {
    return sent.statements().stream()
        .map(statement -> Noise.steady(statement, ending.aftermath().keys()))
        .collect(joining("\n"));
  }
}
