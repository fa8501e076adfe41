package dev.augur.engine.store;

import java.sql.SQLException;
import org.junit.jupiter.api.Test;

/** What particular searches lock. Each script runs on the store and on the real server. */
class SearchLocksTest {
  private static final String ITEMS =
      """
      0: CREATE TABLE item (id INT PRIMARY KEY, owner INT, code INT UNIQUE, amount INT, KEY by_owner (owner))
      0: INSERT INTO item VALUES (2, 2, 2, 0), (4, 2, 4, 0), (6, 6, 6, 0), (8, 8, 8, 0)
      1: BEGIN
      """;

  @Test
  void aConditionOnTheEntrySparesTheRow() throws SQLException {
    LockStep.check(
        ITEMS
            + """
            1: SELECT * FROM item FORCE INDEX (by_owner) WHERE owner = 2 AND id % 4 = 0 FOR UPDATE -> 4,2,4,0
            2: UPDATE item SET amount = 1 WHERE id = 2 -> count 1
            2: UPDATE item SET amount = 1 WHERE id = 4 -> waits
            """);
  }

  @Test
  void aBackwardSearchThatFindsRowsLocksTheEntryBeforeThem() throws SQLException {
    LockStep.check(
        ITEMS
            + """
            1: DELETE FROM item WHERE id = 4
            2: SELECT * FROM item FORCE INDEX (by_owner) WHERE owner = 6 ORDER BY id DESC LIMIT 2 FOR UPDATE -> waits
            """);
  }

  @Test
  void aFailedUpdateLocksNoLaterRow() throws SQLException {
    LockStep.check(
        ITEMS
            + """
            0: CREATE TABLE next (code INT PRIMARY KEY)
            0: INSERT INTO next VALUES (4)
            1: UPDATE item SET code = (SELECT MAX(code) FROM next) -> error 1062
            2: UPDATE item SET amount = 1 WHERE id = 8 -> count 1
            """);
  }

  @Test
  void skippingARowByItsKeyLocksTheGapAfterIt() throws SQLException {
    LockStep.check(
        ITEMS
            + """
            1: UPDATE item SET amount = 1 WHERE id = 4
            2: BEGIN
            2: SELECT * FROM item WHERE id = 4 FOR UPDATE SKIP LOCKED ->
            3: INSERT INTO item VALUES (5, 5, 5, 0) -> waits
            """);
  }

  @Test
  void aDescendingIndexHasItsOwnOrderAndGaps() throws SQLException {
    LockStep.check(
        """
        0: CREATE TABLE job (id INT, amount INT, PRIMARY KEY (id DESC))
        0: INSERT INTO job VALUES (2, 0), (4, 0), (6, 0), (8, 0)
        1: BEGIN
        1: UPDATE job SET amount = 1 WHERE id < 7 LIMIT 1
        1: SELECT id FROM job WHERE amount = 1 -> 6
        2: INSERT INTO job VALUES (5, 0) -> count 1
        2: INSERT INTO job VALUES (7, 0) -> waits
        """);
  }

  @Test
  void aRangeOfASecondaryIndexGoesOnWithThePrimaryKey() throws SQLException {
    LockStep.check(
        ITEMS
            + """
            1: UPDATE item FORCE INDEX (by_owner) SET amount = 1 WHERE owner = 2 AND id > 2 -> count 1
            2: UPDATE item SET amount = 1 WHERE id = 2 -> count 1
            """);
  }

  @Test
  void aBackwardSearchThatSkipsItsRowsLocksNoEarlierOne() throws SQLException {
    LockStep.check(
        ITEMS
            + """
            1: UPDATE item SET amount = 1 WHERE id = 6
            2: BEGIN
            2: SELECT * FROM item FORCE INDEX (by_owner) WHERE owner = 6 ORDER BY id DESC LIMIT 1 FOR UPDATE SKIP LOCKED ->
            3: UPDATE item SET amount = 1 WHERE id = 4 -> count 1
            """);
  }
}
