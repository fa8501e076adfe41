package dev.augur.predictor.explain;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.schema.Column;
import dev.augur.engine.sql.Command;
import dev.augur.engine.store.Change;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.result.Rank;
import dev.augur.predictor.unit.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One thing that a race is about: a column of one kind of row, used in one way by one function.
 *
 * @param detail empty for the kind of row as a whole
 */
record Topic(List<String> kindOfRow, List<String> detail) {
  /** Those of a race that does harm. {@code placeOf} gives the function that reads, if known. */
  static List<Topic> allOf(
      Scene scene,
      List<Dependency> cycle,
      Ranking.Judgement judgement,
      Function<Dependency, String> placeOf) {
    String place = placeOf.apply(cycle.get(0));
    Stream<Topic> topics;
    if (judgement.bearings().get(0).use() == Bearing.Use.SAVED_BACK) {
      topics =
          of(requireNonNull(cycle.get(0).subject()).kindOfRow(), place, "saved back", List.of());
    } else if (!judgement.damage().isEmpty()) {
      topics = ofDamage(place, judgement);
    } else {
      topics =
          ofDeletion(scene, cycle)
              .map(Stream::of)
              .orElseGet(() -> ofEdges(cycle, judgement, placeOf));
    }
    return topics.distinct().toList();
  }

  private static Stream<Topic> ofDamage(String place, Ranking.Judgement judgement) {
    return judgement.damage().stream()
        .flatMap(order -> order.differences().stream())
        .flatMap(
            row ->
                of(
                    Dependency.Subject.kindOf(new Change(row.table(), null, row.row())),
                    place,
                    "wrong",
                    row.race() == null || row.serial() == null ? List.of() : row.columns()));
  }

  /**
   * A thing is deleted while another unit uses it. That is one cause, whichever of the thing's
   * parts and users meet. The thing is what its unit deletes last.
   */
  private static Optional<Topic> ofDeletion(Scene scene, List<Dependency> cycle) {
    List<Unit> deleting =
        cycle.stream()
            .filter(edge -> edge.subject() != null && edge.subject().change().after() == null)
            .map(edge -> scene.unitOf(edge.writer()))
            .distinct()
            .toList();
    if (deleting.size() > 1 && !Cycles.isMixed(cycle)) {
      return Optional.empty();
    }
    return deleting.stream()
        .map(Topic::deletionsOf)
        .filter(deletions -> !deletions.isEmpty())
        .max(Comparator.comparingInt(List::size))
        .map(
            deletions ->
                new Topic(
                    Dependency.Subject.kindOf(deletions.get(deletions.size() - 1)),
                    List.of("deleted while in use")));
  }

  /** Without those that cascade. */
  private static List<Change> deletionsOf(Unit unit) {
    List<Change> deletions = new ArrayList<>();
    for (Step step : unit.steps()) {
      if (step.command() instanceof Command.Delete delete) {
        step.outcome().writes().stream()
            .filter(change -> change.table().name().equals(delete.targets().get(0).table().name()))
            .findFirst()
            .ifPresent(deletions::add);
      }
    }
    return deletions;
  }

  /** Those of the stale read, and of the checks and sweeps of other rows that it races with. */
  private static Stream<Topic> ofEdges(
      List<Dependency> cycle, Ranking.Judgement judgement, Function<Dependency, String> placeOf) {
    List<Topic> topics = new ArrayList<>();
    for (int at = 0; at < cycle.size(); at++) {
      Dependency.Subject subject = cycle.get(at).subject();
      Bearing bearing = judgement.bearings().get(at);
      if (subject != null
          && (at == 0
              || (bearing.use() != Bearing.Use.ORDERED
                  && !subject.isSameRow(requireNonNull(cycle.get(0).subject()))))) {
        String how =
            judgement.rank() == Rank.HIGH
                ? "wrong"
                : bearing.use() + (subject.change().before() == null ? " new" : " old");
        of(subject.kindOfRow(), placeOf.apply(cycle.get(at)), how, bearing.columns())
            .forEach(topics::add);
      }
    }
    return topics.stream();
  }

  private static Stream<Topic> of(
      List<String> kind, String place, String how, List<Column> columns) {
    return (columns.isEmpty() ? Stream.of("") : columns.stream().map(Column::name))
        .map(column -> new Topic(kind, List.of(place, how, column)));
  }
}
