package dev.augur.predictor.solve.level;

import dev.augur.predictor.solve.logic.Formula;
import dev.augur.predictor.solve.program.ProgramStatement;
import dev.augur.predictor.solve.program.ProgramTransaction;
import dev.augur.predictor.solve.symbolic.Choice;
import dev.augur.predictor.solve.symbolic.ReadPoint;
import dev.augur.predictor.solve.symbolic.Reading;
import dev.augur.predictor.window.Level;

/** A level that is defined by which other writers of a row are visible to a read of it. */
interface PortableLevel extends Reading {
  /** Whether the writer is visible. It may also hold where the definition does not force it. */
  Formula visible(CommitOrder order, Choice read, ProgramTransaction writer);

  /** Whether only writers that a transaction follows, directly or not, are visible to it. */
  default boolean showsOnlyCauses() {
    return false;
  }

  /** As {@link #visible}, but only where the definition forces it. */
  default Formula mustBeVisible(CommitOrder order, Choice read, ProgramTransaction writer) {
    return visible(order, read, writer);
  }

  /** Adds what the level needs besides the visibility axiom. */
  default void constrain(CommitOrder order) {}

  /** Where all reads see the same writers, the axiom makes them agree on each row's version. */
  @Override
  default ReadPoint pointOf(ProgramStatement statement) {
    return new ReadPoint(statement.transaction().first(), false);
  }

  @Override
  default boolean writesMatches() {
    return true;
  }

  static PortableLevel of(Level level) {
    return switch (level) {
      case GENERIC_READ_COMMITTED -> new GenericReadCommitted();
      case GENERIC_REPEATABLE_READ -> new GenericRepeatableRead();
      case CAUSAL -> new Causal();
      case SNAPSHOT -> new SnapshotIsolation();
      case SERIALIZABLE_SNAPSHOT -> new SerializableSnapshot();
      default -> throw new IllegalArgumentException(level + " is not portable");
    };
  }
}
