package dev.augur.predictor.explain;

import dev.augur.predictor.result.Anomaly;
import java.util.List;
import java.util.function.Predicate;

/** The kinds of cycle: each has a common name, and a sentence on how the units interfere. */
final class Anomalies {
  /** In a sentence: the reader, the writer, the subject of the first edge, and all tables. */
  private record Spec(Anomaly anomaly, Predicate<CycleTraits> fits, String sentence) {}

  private static final String MIDWAY = "%1$s sees %4$s as it is only midway through %2$s.";
  private static final String TWICE = "%1$s reads %3$s both before and after %2$s changes it.";
  private static final String SKEW =
      "Each unit acts on a read of %4$s that another's write makes stale.";
  private static final String LOST =
      "%1$s and %2$s both write %3$s, and one does so without having seen the other's write.";

  /** The first that fits gives the name. */
  private static final List<Spec> ALL =
      List.of(
          new Spec(
              Anomaly.SERIALIZATION_CYCLE,
              CycleTraits::isEmpty,
              "The units get responses that no serial order of them gives."),
          new Spec(Anomaly.INTERMEDIATE_READ, cycle -> !cycle.isClosed(), MIDWAY),
          new Spec(Anomaly.NON_REPEATABLE_READ, CycleTraits::isFirstLook, TWICE),
          new Spec(
              Anomaly.WRITE_CYCLE,
              CycleTraits::isOfWrites,
              "The writes of %1$s and %2$s to %4$s cross, so that each has the last word somewhere."),
          new Spec(Anomaly.WRITE_SKEW, cycle -> !cycle.isPair() && cycle.isAllStale(), SKEW),
          new Spec(
              Anomaly.READ_ONLY_ANOMALY,
              cycle -> !cycle.isPair() && cycle.staleReads() > 1 && cycle.hasReadOnlyUnit(),
              "A unit that only reads sees %4$s in a state that no order of the writers passes through."),
          new Spec(
              Anomaly.SERIALIZATION_CYCLE,
              cycle -> !cycle.isPair(),
              "Each unit depends on another's use of %4$s, all the way round."),
          new Spec(Anomaly.LOST_UPDATE, CycleTraits::overwritesWithStale, LOST),
          new Spec(
              Anomaly.STALE_READ,
              CycleTraits::storesStaleTotal,
              "%1$s stores a total of %3$s that %2$s changes meanwhile."),
          new Spec(Anomaly.INTERMEDIATE_READ, CycleTraits::seesMidway, MIDWAY),
          new Spec(
              Anomaly.READ_SKEW,
              cycle -> cycle.seesWrite() && !cycle.isOfOneWrite(),
              "%1$s sees some of what %2$s writes to %4$s, but not all."),
          new Spec(
              Anomaly.PHANTOM,
              CycleTraits::concernsNewRow,
              "%1$s acts on a query of %4$s without the row that %2$s adds or changes meanwhile."),
          new Spec(
              Anomaly.NON_REPEATABLE_READ,
              cycle -> cycle.seesWrite() && !cycle.overwrites(),
              TWICE),
          new Spec(Anomaly.WRITE_SKEW, cycle -> !cycle.isOfOneColumn(), SKEW),
          new Spec(
              Anomaly.STALE_READ,
              CycleTraits::updatesInPlace,
              "%1$s reads %3$s and then updates it in place, but %2$s changes it in between."),
          new Spec(Anomaly.LOST_UPDATE, cycle -> true, LOST));

  private Anomalies() {}

  static Anomaly of(Race race) {
    return specOf(race).anomaly;
  }

  static String summary(Race race, Narration wording, List<String> tables) {
    if (race.cycle().isEmpty()) {
      return specOf(race).sentence;
    }
    Dependency first = race.cycle().get(0);
    return specOf(race)
        .sentence
        .formatted(
            wording.unitOf(first.reader()),
            wording.unitOf(first.writer()),
            Narration.subject(first, race.judgement().bearings().get(0).columns()),
            String.join(" and ", tables));
  }

  private static Spec specOf(Race race) {
    CycleTraits traits = new CycleTraits(race);
    return ALL.stream().filter(spec -> spec.fits.test(traits)).findFirst().orElseThrow();
  }
}
