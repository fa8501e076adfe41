package dev.augur.predictor.screen;

import dev.augur.predictor.conflict.Conflicts;
import dev.augur.predictor.conflict.Hashes;
import dev.augur.predictor.conflict.Link;
import dev.augur.predictor.conflict.Pattern;
import dev.augur.predictor.conflict.UnitFootprint;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.window.Deadline;
import dev.augur.predictor.window.Window;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Pairs units of different tests that would conflict if their keys named the same rows. A suite has
 * the square of its endpoints in such pairs, so a pair is taken only for a conflict between two
 * statements that too few pairs have so far.
 */
final class Strangers {
  /** How many units are tried as the other side of one conflict of one unit. */
  private static final int CANDIDATES = 24;

  private final Conflicts conflicts;
  private final int wanted;
  private final List<Unit> examples = new ArrayList<>();
  private final Map<Pattern, List<Unit>> senders = new HashMap<>();
  private final Map<Conflict, Integer> covered = new HashMap<>();
  private final Set<List<Integer>> tried = new HashSet<>();

  private record Conflict(long code, Pattern own, Pattern other) {}

  /** Of the units with the same code and statements, it keeps those of the first few tests. */
  Strangers(List<Unit> units, Conflicts conflicts, int wanted) {
    this.conflicts = conflicts;
    this.wanted = wanted;
    Map<Long, Set<Integer>> scopesOfKind = new HashMap<>();
    for (Unit unit : units) {
      UnitFootprint footprint = conflicts.of(unit);
      Set<Integer> scopes =
          scopesOfKind.computeIfAbsent(
              Hashes.mix(footprint.kind(), footprint.code()), unused -> new HashSet<>());
      if (scopes.size() < Math.max(2, wanted) && scopes.add(unit.scope())) {
        examples.add(unit);
        for (Pattern family : footprint.families()) {
          senders.computeIfAbsent(family, unused -> new ArrayList<>()).add(unit);
        }
      }
    }
  }

  List<Site> sites(Deadline deadline) {
    Sites sites = new Sites(wanted, Map.of());
    int quota = examples.size() <= Screen.SMALL_TRACE ? Integer.MAX_VALUE : wanted;
    for (Unit unit : examples) {
      deadline.check();
      for (Conflict conflict : conflictsOf(unit)) {
        Iterator<Unit> others = senders.getOrDefault(conflict.other, List.of()).iterator();
        for (int looked = 0;
            others.hasNext()
                && covered.getOrDefault(conflict, 0) < quota
                && (looked < CANDIDATES || quota > wanted);
            looked++) {
          pair(unit, others.next(), sites);
        }
      }
    }
    return sites.sorted();
  }

  private void pair(Unit unit, Unit other, Sites sites) {
    List<Integer> members =
        List.of(Math.min(unit.number(), other.number()), Math.max(unit.number(), other.number()));
    if (unit.scope() == other.scope() || Window.shareSession(unit, other) || !tried.add(members)) {
      return;
    }
    Link link = Link.onSameRows(conflicts.of(unit), conflicts.of(other), conflicts);
    if (link.mayCycle() || link.mayDeadlock()) {
      sites.add(link.signature(), !link.mayCycle(), members);
      cover(unit, other);
      cover(other, unit);
    }
  }

  private void cover(Unit unit, Unit other) {
    Set<Pattern> theirs = new HashSet<>(conflicts.of(other).families());
    conflictsOf(unit).stream()
        .filter(conflict -> theirs.contains(conflict.other))
        .forEach(conflict -> covered.merge(conflict, 1, Integer::sum));
  }

  private List<Conflict> conflictsOf(Unit unit) {
    UnitFootprint footprint = conflicts.of(unit);
    long code = footprint.code();
    List<Conflict> all = new ArrayList<>();
    for (Pattern own : footprint.families()) {
      conflicts.patterns().partners(own).forEach(other -> all.add(new Conflict(code, own, other)));
    }
    return all;
  }
}
