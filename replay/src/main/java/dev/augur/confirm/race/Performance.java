package dev.augur.confirm.race;

import java.util.List;

/**
 * What one action did in one run.
 *
 * @param waited what it waited for while another action was held
 * @param strayed whether it never came to a statement before which it was to be held
 */
public record Performance(
    Action action, Status status, List<Sent> sent, Wait waited, boolean strayed) {
  /** Why an action did not use its turn. */
  public enum Wait {
    NONE,
    /** The server said that its statement waited for a lock. */
    IN_DATABASE,
    /** It fell silent, or went round in circles. */
    IN_APPLICATION,
    /** It sent nothing at all. */
    AT_THE_DOOR
  }

  public boolean wrote() {
    return sent.stream().anyMatch(one -> one.gist().writes());
  }
}
