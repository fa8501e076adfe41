package dev.augur.predictor.explain;

import dev.augur.engine.bind.Shape;
import dev.augur.engine.store.Outcome;
import dev.augur.engine.store.Result;
import dev.augur.engine.value.Value;
import dev.augur.predictor.infer.ClockStamps;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.unit.Units;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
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
  private final Map<List<Object>, List<Answer>> answersByPlace = new ConcurrentHashMap<>();
  private final Map<Shape, Rollback> lastBeforeRollback = new HashMap<>();
  private @Nullable Map<Shape, List<Unit>> byFirstStatement;

  private record Rollback(List<Shape> shapes, Result.Rows answer) {}

  /** What one recorded unit was told, and the statements on tables that it went on to send. */
  private record Answer(Result.Rows rows, List<Step> rest) {
    boolean stopped() {
      return rest.isEmpty();
    }
  }

  Precedents(Units units) {
    this.units = units.all();
    for (List<Step> undone : units.rolledBack()) {
      List<Step> steps = onTables(undone);
      Step last = steps.get(steps.size() - 1);
      if (!last.writes() && last.outcome().result() instanceof Result.Rows answer) {
        lastBeforeRollback.putIfAbsent(last.bound().shape(), new Rollback(shapesOf(steps), answer));
      }
    }
  }

  /** Whether the same statements, up to this query, were rolled back after another answer. */
  boolean rollsBackAfter(Unit unit, int position) {
    Step query = unit.steps().get(position);
    Rollback rollback = lastBeforeRollback.get(query.bound().shape());
    if (rollback == null
        || !query.leavesOpen()
        || rollback.answer.sameAs(query.outcome().result())) {
      return false;
    }
    List<Shape> shapes = shapesOf(unit.steps().subList(0, position + 1));
    return shapes
        .subList(Math.max(0, shapes.size() - rollback.shapes.size()), shapes.size())
        .equals(rollback.shapes);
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
            .noneMatch(each -> each.stopped() && isLike(each.rows, other, told));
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

  /** Whether such units took this course after {@code answer}, as against {@code otherwise}. */
  boolean goesOn(
      Unit unit, int position, Outcome answer, Outcome otherwise, Predicate<List<Step>> course) {
    return answer.result() instanceof Result.Rows told
        && otherwise.result() instanceof Result.Rows other
        && always(
            unit, position, rows -> isLike(rows, told, other), each -> course.test(each.rest));
  }

  private boolean always(
      Unit unit, int position, Predicate<Result.Rows> given, Predicate<Answer> course) {
    List<Answer> all = answersAt(unit, position);
    return all.stream().anyMatch(each -> course.test(each) && given.test(each.rows))
        && all.stream().noneMatch(each -> !course.test(each) && given.test(each.rows));
  }

  private List<Answer> answersAt(Unit unit, int position) {
    return answersByPlace.computeIfAbsent(
        List.of(unit, position),
        place -> {
          List<Shape> shapes = shapesOf(unit.steps().subList(0, position + 1));
          return answers.computeIfAbsent(
              List.of(shapes, String.valueOf(unit.caller())), unused -> answersTo(unit, shapes));
        });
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
    String caller = example.caller();
    List<Answer> found = new ArrayList<>();
    for (int at = 0; at < alike.size(); at++) {
      Unit unit = alike.get(at);
      if (Math.min(at, alike.size() - at) > MOST_COMPARED / 2
          || !Objects.equals(unit.caller(), caller)) {
        continue;
      }
      List<Step> steps = onTables(unit.steps());
      if (steps.size() >= shapes.size()
          && shapesOf(steps.subList(0, shapes.size())).equals(shapes)
          && steps.get(shapes.size() - 1).outcome().result() instanceof Result.Rows rows) {
        found.add(new Answer(rows, steps.subList(shapes.size(), steps.size())));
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
