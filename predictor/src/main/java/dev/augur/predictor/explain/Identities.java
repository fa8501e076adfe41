package dev.augur.predictor.explain;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.bind.Shape;
import dev.augur.engine.schema.Column;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.result.Caller;
import dev.augur.predictor.result.Rank;
import dev.augur.predictor.unit.Callers;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.window.Move;
import dev.augur.trace.Frame;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** Gives the races of a few executions their identities. For one thread. */
final class Identities {
  private final Map<Step, Caller> callers = new HashMap<>();
  private final Map<Shape, String> searches = new HashMap<>();

  /**
   * The code behind two statements of a unit.
   *
   * @param place the function, or empty if it is unknown
   * @param name the best name that there is for it: the function, the route or the SQL
   */
  private record Code(String place, String name) {}

  /** {@code ignored} tells, for each edge, whether a rule of the user's hides it. */
  RaceIdentity of(
      Scene scene, List<Dependency> cycle, Ranking.Judgement judgement, List<Boolean> ignored) {
    Dependency.Subject subject = cycle.isEmpty() ? null : cycle.get(0).subject();
    if (subject == null) {
      List<String> parts = new ArrayList<>(List.of("unexplained race"));
      scene.execution().moves().stream()
          .filter(Move::divergent)
          .forEach(move -> parts.add(searchOf(move.step())));
      return new RaceIdentity(parts, List.of(), List.of(new Topic(parts, List.of())));
    }
    Encounter lead = new Encounter(scene, cycle.get(0), subject);
    Bearing bearing = judgement.bearings().get(0);
    List<String> parts = new ArrayList<>(List.of(codeOf(lead).name()));
    parts.addAll(subject.kindOfRow());
    if (judgement.rank() == Rank.LOW) {
      parts.add("no harm shown");
      return new RaceIdentity(
          parts, List.copyOf(ignored), List.of(new Topic(subject.kindOfRow(), List.of())));
    }
    parts.add(bearing.columns().isEmpty() ? "rows by" : "columns");
    (bearing.columns().isEmpty() ? subject.conditions() : bearing.columns())
        .stream().map(Column::name).sorted().forEach(parts::add);
    List<Object> variant = new ArrayList<>(ignored);
    cycle.stream().skip(1).forEach(edge -> variant.add(scene.unitOf(edge.from()).code()));
    variant.add(searchOf(lead.writer().step()));
    cycle.stream()
        .map(Dependency::subject)
        .filter(Objects::nonNull)
        .forEach(each -> variant.add(each.kindOfRow()));
    variant.add(bearing.use());
    Function<Dependency, String> placeOf =
        edge -> codeOf(new Encounter(scene, edge, requireNonNull(edge.subject()))).place();
    return new RaceIdentity(parts, variant, Topic.allOf(scene, cycle, judgement, placeOf));
  }

  /** What a hazard's fingerprint is made of, for one of the statements that meet it. */
  String codeOf(Unit unit, Step step) {
    return codeOf(unit, step, step).name();
  }

  private Code codeOf(Encounter encounter) {
    Step read = encounter.reader().step();
    List<Step> writes =
        encounter.isQuery() ? encounter.scene().recordedWritesAfter(encounter.at()) : List.of();
    Step act =
        writes.stream()
            .filter(write -> write.footprint().writes().contains(encounter.change().table().name()))
            .findFirst()
            .orElse(writes.isEmpty() ? read : writes.get(0));
    return codeOf(encounter.scene().unitOf(encounter.at()), read, act);
  }

  /** A repository's methods serve everyone, so the code is the innermost that both calls share. */
  private Code codeOf(Unit unit, Step read, Step act) {
    Caller reading = callers.computeIfAbsent(read, unused -> Callers.of(unit, read));
    Caller acting = callers.computeIfAbsent(act, unused -> Callers.of(unit, act));
    List<String> acts = acting.frames().stream().map(Identities::functionOf).toList();
    for (Frame frame : reading.frames()) {
      if (!frame.method().isEmpty() && acts.contains(functionOf(frame))) {
        return new Code(functionOf(frame), functionOf(frame));
      }
    }
    String place = (placeOf(reading) + " " + placeOf(acting)).strip();
    String route = reading.route();
    return new Code(place, place + " " + (route == null ? searchOf(read) : route));
  }

  private static String placeOf(Caller caller) {
    return caller.frames().isEmpty()
        ? Objects.toString(caller.method(), "")
        : functionOf(caller.frames().get(0));
  }

  /** Compilers number a method's lambdas through the whole class. */
  private static String functionOf(Frame frame) {
    String method = frame.method();
    return frame.path()
        + " "
        + (method.indexOf('$') < 0 ? method : method.replaceAll("\\$\\d+", ""));
  }

  private String searchOf(Step step) {
    return searches.computeIfAbsent(
        step.bound().shape(), shape -> ColumnLists.without(shape.normalized()));
  }
}
