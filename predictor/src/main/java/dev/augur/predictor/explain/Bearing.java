package dev.augur.predictor.explain;

import dev.augur.engine.schema.Column;
import dev.augur.engine.sql.Expression;
import java.util.List;
import java.util.Optional;

/**
 * What an edge has to do with what the units store.
 *
 * @param reason one sentence, which a report gives for the rank
 * @param columns those of the edge's row that matter; empty if it is the row as a whole
 * @param stored where the reader's unit stores what it read
 */
record Bearing(Use use, String reason, List<Column> columns, List<Expression.ColumnRef> stored) {
  /** What becomes of the read. */
  enum Use {
    /** A write takes a value from it. */
    STORED,
    /** A write puts its value back, as an ORM does that saves whole rows. */
    SAVED_BACK,
    /** A write replaces a collection that it gave. */
    REBUILT,
    /** The unit decides by it. */
    CHECKED,
    /** It is a write's own search for rows. */
    SWEPT,
    /** It only puts two statements or units in order. */
    ORDERED,
    /** Nothing: the units would do the same the other way round. */
    HARMLESS,
    /** It is in a statement that the application would not send. */
    IMPOSSIBLE
  }

  static Optional<Bearing> of(Use use, String reason, List<Column> columns) {
    return Optional.of(new Bearing(use, reason, columns, List.of()));
  }

  static Optional<Bearing> harmlessIf(boolean applies, String reason) {
    return applies ? of(Use.HARMLESS, reason, List.of()) : Optional.empty();
  }

  boolean stores() {
    return use == Use.STORED || use == Use.SAVED_BACK || use == Use.REBUILT;
  }

  boolean matters() {
    return use != Use.HARMLESS && use != Use.IMPOSSIBLE;
  }
}
