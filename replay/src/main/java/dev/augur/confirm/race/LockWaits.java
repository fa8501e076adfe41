package dev.augur.confirm.race;

import dev.augur.confirm.copy.ScratchCopy;
import dev.augur.replay.ServerLink;
import dev.augur.trace.InputException;
import java.sql.SQLException;
import java.util.regex.Pattern;

/** Asks the server whether a connection waits for a lock. */
final class LockWaits {
  private static final int NEEDS_PRIVILEGE = 1227;

  private final ServerLink link;

  LockWaits(ServerLink link, String user) throws SQLException {
    this.link = link;
    try {
      transactions();
    } catch (SQLException failure) {
      if (failure.getErrorCode() != NEEDS_PRIVILEGE) {
        throw failure;
      }
      throw new InputException(
          "to see which request waits for a lock, Augur needs GRANT PROCESS ON *.* TO " + user,
          failure);
    }
  }

  boolean waits(long thread) throws SQLException {
    String state = "SELECT state FROM information_schema.processlist WHERE id = " + thread;
    return Pattern.compile("\nLOCK WAIT .*\n\\w+ thread id " + thread + ",")
            .matcher(transactions())
            .find()
        || link.query(state).stream()
            .anyMatch(row -> ScratchCopy.text(row.get(0)).matches("User lock|Waiting for .*lock"));
  }

  /**
   * INNODB_TRX comes from a cache that polling keeps stale. The last deadlock is listed earlier.
   */
  private String transactions() throws SQLException {
    String status = ScratchCopy.text(link.query("SHOW ENGINE INNODB STATUS").get(0).get(2));
    return status.substring(Math.max(0, status.indexOf("\nTRANSACTIONS\n")));
  }
}
