package dev.augur.cli;

import dev.augur.predictor.Options;
import dev.augur.predictor.unit.UnitOptions;
import dev.augur.predictor.unit.UnitOptions.Grouping;
import dev.augur.predictor.unit.UnitOptions.SessionOrder;
import picocli.CommandLine.Option;

/** How a recording is cut into units. */
final class GroupingOptions {
  static final class SessionOrders extends Choices<SessionOrder> {
    SessionOrders() {
      super(SessionOrder.values());
    }
  }

  static final class Groupings extends Choices<Grouping> {
    Groupings() {
      super(Grouping.values());
    }
  }

  @Option(
      names = "--unit",
      paramLabel = "UNIT",
      converter = Groupings.class,
      completionCandidates = Groupings.class,
      description = "What should look atomic: ${COMPLETION-CANDIDATES}. Default: automatic.")
  private Grouping grouping = Grouping.AUTOMATIC;

  @Option(
      names = "--session-order",
      paramLabel = "ORDER",
      converter = SessionOrders.class,
      completionCandidates = SessionOrders.class,
      description =
          "Whether one connection's transactions keep their order: keep or ignore. Default: automatic,"
              + " which keeps it only with --literal, at a portable level and in a check.")
  private SessionOrder sessionOrder = SessionOrder.AUTOMATIC;

  Options options(Progress progress) {
    return Options.defaults()
        .withUnits(new UnitOptions(grouping, sessionOrder, false))
        .withProgress(progress);
  }
}
