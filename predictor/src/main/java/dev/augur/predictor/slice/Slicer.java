package dev.augur.predictor.slice;

import static java.util.Objects.requireNonNull;

import dev.augur.predictor.conflict.Hashes;
import dev.augur.predictor.infer.Inference;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.window.Window;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Two iterations are alike if they take the same course, and share their rows with the same
 * statements. Of those that are alike, the first and last few are kept, and with them whatever else
 * in the window concerns their rows.
 */
public final class Slicer {
  private static final String ASSUMPTION =
      "Only some iterations of a long loop are run: the first, the last, and those that differ.";

  private static final int FIRST_KEPT = 2;
  private static final int LAST_KEPT = 1;

  /** A row that more stretches use, such as a running total, ties no two together. */
  private static final int MOST_SHARERS = 8;

  private final List<List<Stretch>> units;
  private final Map<Long, List<Stretch>> sharers = new HashMap<>();
  private final Map<Long, Set<Long>> coursesOfSharers = new HashMap<>();
  private final Set<Stretch> kept = Collections.newSetFromMap(new IdentityHashMap<>());

  private Slicer(Window window) {
    units = window.units().stream().map(Stretch::allOf).toList();
    for (int unit = 0; unit < units.size(); unit++) {
      for (Stretch stretch : units.get(unit)) {
        long course = Hashes.mix(stretch.course(), unit);
        for (Long subject : stretch.subjects()) {
          sharers.computeIfAbsent(subject, unused -> new ArrayList<>(2)).add(stretch);
          coursesOfSharers.computeIfAbsent(subject, unused -> new HashSet<>(4)).add(course);
        }
      }
    }
    units.forEach(this::keepExamples);
    for (Stretch example : List.copyOf(kept)) {
      example.subjects().stream()
          .map(subject -> requireNonNull(sharers.get(subject)))
          .filter(others -> others.size() <= MOST_SHARERS)
          .forEach(kept::addAll);
    }
  }

  /**
   * None if the window has no long loop, or its units would not go as they did without the rest.
   */
  public static Optional<Window> slice(Window window, Inference inference) {
    if (window.units().stream().noneMatch(Stretch::hasLongLoop)) {
      return Optional.empty();
    }
    Slicer slicer = new Slicer(window);
    List<Unit> sliced = new ArrayList<>();
    for (Unit unit : window.units()) {
      List<Step> steps =
          slicer.units.get(sliced.size()).stream()
              .filter(stretch -> !stretch.optional() || slicer.kept.contains(stretch))
              .flatMap(stretch -> stretch.steps().stream())
              .toList();
      sliced.add(
          steps.size() == unit.steps().size()
              ? unit
              : Rehearsals.alike(unit.from(unit.before(), steps), unit.before(), inference)
                  .orElse(unit));
    }
    if (sliced.equals(window.units())) {
      return Optional.empty();
    }
    List<String> assumptions = new ArrayList<>(window.assumptions());
    assumptions.add(ASSUMPTION);
    return Optional.of(new Window(window.start(), sliced, assumptions, window.needsKeyOf()));
  }

  private void keepExamples(List<Stretch> stretches) {
    Map<Long, List<Stretch>> alike = new HashMap<>();
    for (Stretch stretch : stretches) {
      if (stretch.optional()) {
        alike.computeIfAbsent(roleOf(stretch), unused -> new ArrayList<>()).add(stretch);
      }
    }
    for (List<Stretch> iterations : alike.values()) {
      kept.addAll(iterations.subList(0, Math.min(FIRST_KEPT, iterations.size())));
      kept.addAll(
          iterations.subList(Math.max(0, iterations.size() - LAST_KEPT), iterations.size()));
    }
  }

  private long roleOf(Stretch stretch) {
    Set<Long> met = new HashSet<>();
    stretch
        .subjects()
        .forEach(subject -> met.addAll(requireNonNull(coursesOfSharers.get(subject))));
    return Hashes.mix(stretch.course(), met.stream().mapToLong(Long::longValue).sum());
  }
}
