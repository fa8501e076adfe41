package dev.augur.predictor.search;

import dev.augur.predictor.result.Shortfall.Measure;

/** The kinds of work that a search leaves undone. */
enum Gap {
  OUT_OF_TIME(Measure.SITE, "not finished, as time ran out"),
  SAMPLED(Measure.SITE, "searched in some instances only"),
  BEHIND_RACES(Measure.SITE, "of longer cycles left until the races found are fixed"),
  RACING_PAIR(Measure.SITE, "with a race kept out of longer cycles until it is fixed"),
  GROUP_NOT_SOLVED(Measure.GROUP, "of conflicting units not decided for cycles of any length"),
  PARTLY_EXPLORED(Measure.WINDOW, "searched with one pause at each place, but not in every order"),
  SLICED(Measure.WINDOW, "searched with only some iterations of a long loop"),
  OFF_COURSE(Measure.WINDOW, "dropped, as no state was found in which the units run as recorded"),
  NO_VISIT(Measure.WINDOW, "dropped, as a unit does not run as recorded on the other's test"),
  NOT_MODELLED(Measure.WINDOW, "not decided"),
  /** It alone hides nothing. */
  ORDERED(Measure.WINDOW, "dropped, as one unit must end before another starts");

  final Measure measure;
  final String reason;

  Gap(Measure measure, String reason) {
    this.measure = measure;
    this.reason = reason;
  }
}
