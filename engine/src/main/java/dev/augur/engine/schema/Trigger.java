package dev.augur.engine.schema;

/**
 * A trigger.
 *
 * @param definition the CREATE statement
 */
public record Trigger(String name, boolean before, Event event, String bodySql, String definition) {
  /** The change of a row that fires a trigger. */
  public enum Event {
    INSERT,
    UPDATE,
    DELETE
  }
}
