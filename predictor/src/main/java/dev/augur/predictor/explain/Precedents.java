package dev.augur.predictor.explain;

import dev.augur.engine.bind.Shape;
import dev.augur.engine.store.Outcome;
import dev.augur.engine.store.Result;
import dev.augur.engine.value.Value;
import dev.augur.predictor.infer.ClockStamps;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.unit.Unit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the same code did elsewhere in the recording, after other answers. Thread-safe. */
final class Precedents {
  /** Of more units that begin alike, only the earliest and the latest are compared. */
  private static final int MOST_COMPARED = 1000;

  private final List<Unit> units;
  private final Map<List<Object>, List<Answer>> answers = new ConcurrentHashMap<>();
  private @Nullable Map<Shape, List<Unit>> byFirstStatement;

  /**
   * What one recorded unit was told, whether it was done with tables then, and whether it went on
   * to write.
   */
  private record Answer(Result.Rows rows, boolean stopped, boolean wrote) {}

  Precedents(List<Unit> units) {
    this.units = units;
  }

  /**
   * Whether units that send the same statements up to this query always ended after {@code answer},
   * and never after {@code otherwise}.
   */
  boolean stopsAt(Unit unit, int position, Outcome answer, Outcome otherwise) {
    if (!(answer.result() instanceof Result.Rows told)
        || !(otherwise.result() instanceof Result.Rows other)
        || told.sameAs(other)) {
      return false;
    }
    return always(unit, position, rows -> isLike(rows, told, other), Answer::stopped)
        && answersAt(unit, position).stream()
            .noneMatch(each -> each.stopped && isLike(each.rows, other, told));
  }

  /** Whether such units were shown this value, and always ended after it. */
  boolean stopsOnSeeing(Unit unit, int position, Value value) {
    return always(
        unit,
        position,
        told ->
            told.rows().stream()
                .flatMap(Arrays::stream)
                .anyMatch(cell -> !cell.isNull() && cell.text().equals(value.text())),
        Answer::stopped);
  }

  /** Whether such units went on to write after {@code answer}, as against {@code otherwise}. */
  boolean writesAfter(Unit unit, int position, Outcome answer, Outcome otherwise) {
    return answer.result() instanceof Result.Rows told
        && otherwise.result() instanceof Result.Rows other
        && always(unit, position, rows -> isLike(rows, told, other), Answer::wrote);
  }

  private boolean always(
      Unit unit, int position, Predicate<Result.Rows> given, Predicate<Answer> course) {
    List<Answer> all = answersAt(unit, position);
    return all.stream().anyMatch(each -> course.test(each) && given.test(each.rows))
        && all.stream().noneMatch(each -> !course.test(each) && given.test(each.rows));
  }

  private List<Answer> answersAt(Unit unit, int position) {
    List<Shape> shapes = shapesOf(unit.steps().subList(0, position + 1));
    return answers.computeIfAbsent(
        List.of(shapes, String.valueOf(unit.caller())), unused -> answersTo(unit, shapes));
  }

  /** Whether the rows agree with {@code told} in all that sets it apart from {@code other}. */
  private static boolean isLike(Result.Rows rows, Result.Rows told, Result.Rows other) {
    if (rows.rows().size() != told.rows().size()) {
      return false;
    }
    if (told.rows().size() != other.rows().size()) {
      return true;
    }
    if (told.rows().size() != 1) {
      return rows.sameAs(told);
    }
    Value[] cells = told.rows().get(0);
    return IntStream.range(0, cells.length)
        .filter(
            at ->
                !cells[at].equals(other.rows().get(0)[at])
                    && !ClockStamps.isTime(other.rows().get(0)[at]))
        .mapToObj(
            at ->
                cells[at].equals(rows.rows().get(0)[at])
                    || (ClockStamps.isTime(cells[at])
                        && ClockStamps.isTime(rows.rows().get(0)[at])))
        .reduce(Boolean::logicalAnd)
        .orElse(false);
  }

  private List<Answer> answersTo(Unit example, List<Shape> shapes) {
    List<Unit> alike = shapes.isEmpty() ? List.of() : unitsBeginningWith(shapes.get(0));
    List<Answer> found = new ArrayList<>();
    for (int at = 0; at < alike.size(); at++) {
      Unit unit = alike.get(at);
      if (Math.min(at, alike.size() - at) > MOST_COMPARED / 2
          || !Objects.equals(unit.caller(), example.caller())) {
        continue;
      }
      List<Step> steps = onTables(unit.steps());
      if (steps.size() >= shapes.size()
          && shapesOf(steps.subList(0, shapes.size())).equals(shapes)
          && steps.get(shapes.size() - 1).outcome().result() instanceof Result.Rows rows) {
        List<Step> rest = steps.subList(shapes.size(), steps.size());
        found.add(new Answer(rows, rest.isEmpty(), rest.stream().anyMatch(Step::writes)));
      }
    }
    return found;
  }

  private synchronized List<Unit> unitsBeginningWith(Shape first) {
    if (byFirstStatement == null) {
      byFirstStatement =
          units.stream()
              .collect(Collectors.groupingBy(unit -> unit.firstOnTables().bound().shape()));
    }
    return byFirstStatement.getOrDefault(first, List.of());
  }

  private static List<Step> onTables(List<Step> steps) {
    return steps.stream().filter(step -> step.footprint().touchesTables()).toList();
  }

  private static List<Shape> shapesOf(List<Step> steps) {
    return onTables(steps).stream().map(step -> step.bound().shape()).toList();
  }
}
