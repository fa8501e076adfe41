package dev.augur.predictor.explain;

import java.util.List;
import java.util.Optional;

/** One reason why an edge matters, or does not. */
interface BearingRule {
  /** For an edge between two writes. The first that fits decides. */
  List<BearingRule> OF_WRITES =
      List.of(
          new DrawnKey(), new ClockOnly(), new MissedGuard(), new EitherOrder(), new SweptRows());

  /** For an edge of a query. The first that fits decides. */
  List<BearingRule> OF_QUERIES =
      List.of(
          new DrawnKey(),
          new OnlyShown(),
          new SessionStore(),
          new StoredValue(),
          new CounterInText(),
          new RebuiltCollection(),
          new CheckedBeforeCommit(),
          new StaleDueTime(),
          new Cooldown(),
          new StaleCursor(),
          new ClockOnly(),
          new FirstLook(),
          new StaleBound(),
          new RepeatedCheck(),
          new DeletedAnyway(),
          new ClaimedCandidate(),
          new NothingToDo(),
          new UpsertedAnyway(),
          new KnownLimit(),
          new Threshold(),
          new NextPeriod(),
          new Browsing(),
          new ListOfOthers(),
          new ExistenceCheck(),
          new StateCheck(),
          new AskedQuestion(),
          new SpentQuantity(),
          new CappedQuantity(),
          new PassedOn());

  Optional<Bearing> apply(Encounter encounter);
}
