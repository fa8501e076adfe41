package dev.augur.predictor.unit;

import java.util.List;

/** One kind of evidence that a write acts on a read of another transaction. */
interface Reliance {
  /** Strongest evidence first. */
  List<Reliance> ALL =
      List.of(
          new ChangesWhatWasRead(),
          new AddsWhatWasMissed(),
          new SharesASubject(),
          new RefillsASet());

  /** The earlier queries of other transactions that the write could act on. */
  List<Sighting> sources(RowWrite write, Writer writer);

  /** What a finding that rests on this says. */
  String assumption();
}
