package dev.augur.engine.schema;

/**
 * A stored procedure, function or event, or a sequence.
 *
 * @param definition the CREATE statement
 */
public record Routine(Kind kind, TableName name, String definition) {
  /** What it is. Each kind has names of its own. */
  public enum Kind {
    PROCEDURE,
    FUNCTION,
    EVENT,
    SEQUENCE
  }
}
