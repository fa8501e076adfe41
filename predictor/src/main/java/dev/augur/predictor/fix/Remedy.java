package dev.augur.predictor.fix;

import java.util.List;

/** One usual way of removing a race. It only proposes; {@link Fixes} finds out whether it works. */
interface Remedy {
  List<Remedy> OF_RACES =
      List.of(
          new ChangedColumns(),
          new LockingRead(),
          new UniqueIndex(),
          new Upsert(),
          new MissingForeignKey(),
          new ConditionalWrite(),
          new GuardedUpdate(),
          new InPlaceUpdate(),
          new ParentLock(),
          new OneTransaction(),
          new StrongerIsolation());
  List<Remedy> OF_ERRORS = List.of(new Upsert(), new LockingRead(), new ParentLock());
  List<Remedy> OF_DEADLOCKS =
      List.of(new LockOrder(), new NoGapLocks(), new Upsert(), new ParentLock());

  /** Smallest change first. The first that works is the one that is shown. */
  List<Proposal> propose(Defect defect);
}
