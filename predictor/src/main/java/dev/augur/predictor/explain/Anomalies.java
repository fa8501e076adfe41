package dev.augur.predictor.explain;

import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.result.Anomaly;
import dev.augur.predictor.result.Edge;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** Gives a cycle its common name, and says in a sentence what goes wrong. */
final class Anomalies {
  private Anomalies() {}

  static Anomaly of(Race race) {
    List<Dependency> cycle = race.cycle();
    if (!race.isClosed()) {
      return Anomaly.INTERMEDIATE_READ;
    }
    if (race.isOnlyFirstLook()) {
      return Anomaly.NON_REPEATABLE_READ;
    }
    long stale =
        cycle.stream().filter(dependency -> dependency.kind() == Edge.Kind.READ_WRITE).count();
    Dependency.Subject first = cycle.get(0).subject();
    Dependency.Subject second = cycle.get(1).subject();
    if (cycle.size() > 2 || first == null || second == null || stale == 0) {
      boolean hasReader =
          cycle.stream()
              .anyMatch(
                  dependency ->
                      !race.execution()
                          .window()
                          .units()
                          .get(race.move(dependency.from()).unit())
                          .writes());
      return stale == cycle.size()
          ? Anomaly.WRITE_SKEW
          : stale > 1 && hasReader ? Anomaly.READ_ONLY_ANOMALY : Anomaly.SERIALIZATION_CYCLE;
    }
    boolean sameRow = first.isSameRow(second);
    boolean sameColumn = sameRow && !Collections.disjoint(first.columns(), second.columns());
    if (cycle.stream().anyMatch(dependency -> dependency.kind() == Edge.Kind.WRITE_READ)) {
      if (cycle.get(0).reader() == cycle.get(1).reader()
          || (sameColumn && first.change() != second.change())) {
        return Anomaly.INTERMEDIATE_READ;
      }
      if (first.change() != second.change()) {
        return Anomaly.READ_SKEW;
      }
      if (first.change().before() == null) {
        return Anomaly.PHANTOM;
      }
      boolean overwrites =
          cycle.stream()
              .anyMatch(dependency -> !race.move(dependency.reader()).outcome().writes().isEmpty());
      return overwrites ? lostOrStale(race, first) : Anomaly.NON_REPEATABLE_READ;
    }
    if (first.change().before() == null || second.change().before() == null) {
      return Anomaly.PHANTOM;
    }
    return sameColumn ? lostOrStale(race, first) : Anomaly.WRITE_SKEW;
  }

  private static Anomaly lostOrStale(Race race, Dependency.Subject subject) {
    boolean inPlace =
        race.cycle().stream()
            .flatMap(edge -> Stream.of(edge.from(), edge.to()))
            .map(edge -> race.move(edge).step())
            .filter(Step::writes)
            .allMatch(
                step ->
                    subject.columns().stream()
                        .allMatch(
                            column ->
                                column.type().isTemporal()
                                    || Ranking.updatesInPlace(step, column)));
    return inPlace && !subject.columns().stream().allMatch(column -> column.type().isTemporal())
        ? Anomaly.STALE_READ
        : Anomaly.LOST_UPDATE;
  }

  static String summary(Race race, Anomaly anomaly, Narration wording) {
    if (race.cycle().isEmpty()) {
      return "The units get responses that no serial order of them gives.";
    }
    Dependency first = race.cycle().get(0);
    String reader = wording.unitOf(first.reader());
    String writer = wording.unitOf(first.writer());
    String tables = String.join(" and ", race.site().tables());
    String subject = Narration.subject(first);
    if (race.isOnlyFirstLook()) {
      return "Only an early read of "
          + subject
          + " is stale, and its unit reads the same again before it writes."
          + " That does no harm if the application acts on the second read alone.";
    }
    return switch (anomaly) {
      case LOST_UPDATE ->
          reader
              + " and "
              + writer
              + " both write "
              + subject
              + ", and one does so without having seen the other's write.";
      case STALE_READ ->
          reader
              + " reads "
              + subject
              + " and then updates it in place, but "
              + writer
              + " changes it in between.";
      case WRITE_SKEW ->
          "Each unit acts on a read of " + tables + " that another's write makes stale.";
      case PHANTOM ->
          reader
              + " acts on a query of "
              + tables
              + " without the row that "
              + writer
              + " adds or changes meanwhile.";
      case READ_SKEW ->
          reader + " sees some of what " + writer + " writes to " + tables + ", but not all.";
      case NON_REPEATABLE_READ ->
          reader + " reads " + subject + " both before and after " + writer + " changes it.";
      case READ_ONLY_ANOMALY ->
          "A unit that only reads sees "
              + tables
              + " in a state that no order of the writers passes through.";
      case INTERMEDIATE_READ ->
          reader + " sees " + tables + " as it is only midway through " + writer + ".";
      case SERIALIZATION_CYCLE ->
          "Each unit depends on another's use of " + tables + ", all the way round.";
    };
  }
}
