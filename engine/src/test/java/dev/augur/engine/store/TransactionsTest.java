package dev.augur.engine.store;

import java.sql.SQLException;
import org.junit.jupiter.api.Test;

/** What sessions see and wait for. Each script runs on the store and on the real server. */
class TransactionsTest {
  private static final String STOCK =
      """
      0: CREATE TABLE stock (id INT PRIMARY KEY, shop INT, units INT, KEY by_shop (shop))
      0: INSERT INTO stock VALUES (10, 1, 5), (20, 3, 5), (30, 5, 5)
      """;

  private static void check(String script) throws SQLException {
    LockStep.check(STOCK + script);
  }

  @Test
  void theSnapshotIsTakenAtTheFirstPlainReadOrOnRequest() throws SQLException {
    check(
        """
        1: BEGIN
        2: START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY
        3: UPDATE stock SET units = 6
        1: SELECT SUM(units) FROM stock -> 18
        2: SELECT SUM(units) FROM stock -> 15
        2: DELETE FROM stock -> error 1792
        2: COMMIT AND CHAIN
        2: SELECT SUM(units) FROM stock -> 18
        """);
  }

  @Test
  void savepointsUndoWritesAndKeepLocks() throws SQLException {
    check(
        """
        1: BEGIN
        1: DELETE FROM stock WHERE id = 10
        1: SAVEPOINT `Outer`
        1: DELETE FROM stock WHERE id = 20
        1: SAVEPOINT nested
        1: ROLLBACK TO outer_ -> error 1305
        1: ROLLBACK TO SAVEPOINT `outer`
        1: RELEASE SAVEPOINT nested -> error 1305
        2: DELETE FROM stock WHERE id = 20 -> waits
        1: RELEASE SAVEPOINT `Outer`
        1: COMMIT
        2: SELECT id FROM stock -> 20;30
        """);
  }

  @Test
  void rollingBackToASavepointFromBeforeAnyTableGivesUpLocksAndSnapshot() throws SQLException {
    check(
        """
        1: BEGIN
        1: SAVEPOINT first_thing
        1: SELECT COUNT(*) FROM stock -> 3
        1: DELETE FROM stock WHERE id = 20
        1: ROLLBACK TO first_thing
        2: DELETE FROM stock WHERE id = 20 -> count 1
        1: SELECT COUNT(*) FROM stock -> 2
        """);
  }

  @Test
  void aMaximumThatFindsNothingLocksTheEntryBefore() throws SQLException {
    check(
        """
        0: CREATE TABLE invoice (shop INT, number INT, PRIMARY KEY (shop, number))
        0: INSERT INTO invoice VALUES (1, 1), (9, 1)
        1: BEGIN
        1: SELECT MAX(number) FROM invoice WHERE shop = 5 FOR UPDATE -> NULL
        2: SELECT MAX(number) FROM invoice WHERE shop = 5 FOR UPDATE -> waits
        """);
  }

  @Test
  void implicitCommits() throws SQLException {
    check(
        """
        1: SET autocommit = 0
        1: DELETE FROM stock WHERE id = 10
        2: SELECT COUNT(*) FROM stock -> 3
        1: BEGIN
        2: SELECT COUNT(*) FROM stock -> 2
        1: DELETE FROM stock WHERE id = 20
        1: CREATE TABLE other (id INT)
        2: SELECT COUNT(*) FROM stock -> 1
        1: DELETE FROM stock
        1: SET @@autocommit = ON
        2: SELECT COUNT(*) FROM stock -> 0
        """);
  }

  @Test
  void aSearchThatFindsNothingLocksItsGap() throws SQLException {
    check(
        """
        1: BEGIN
        2: BEGIN
        1: SELECT * FROM stock FORCE INDEX (by_shop) WHERE shop = 4 FOR UPDATE ->
        2: SELECT * FROM stock FORCE INDEX (by_shop) WHERE shop = 4 FOR UPDATE ->
        1: INSERT INTO stock VALUES (40, 4, 0) -> waits
        3: INSERT INTO stock VALUES (21, 3, 0) -> waits
        3: INSERT INTO stock VALUES (19, 3, 0)
        3: UPDATE stock SET units = 0 WHERE id = 30
        3: DELETE FROM stock WHERE id = 30
        """);
  }

  @Test
  void workersShareAQueueBySkippingLockedRows() throws SQLException {
    check(
        """
        1: BEGIN
        2: BEGIN
        1: SELECT id, units FROM stock ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED -> 10,5
        2: SELECT id, units FROM stock ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED -> 20,5
        3: SELECT units FROM stock WHERE id = 20 FOR UPDATE NOWAIT -> waits
        3: SELECT units FROM stock WHERE id = 30 FOR UPDATE NOWAIT -> 5
        """);
  }

  @Test
  void namedLocksNestAndOutliveTransactions() throws SQLException {
    check(
        """
        1: BEGIN
        1: SELECT GET_LOCK(CONCAT(DATABASE(), 'a'), 9), GET_LOCK(CONCAT(DATABASE(), 'a'), 9) -> 1,1
        1: ROLLBACK
        2: SELECT RELEASE_LOCK(CONCAT(DATABASE(), 'a')), RELEASE_LOCK(DATABASE()) -> 0,NULL
        2: SELECT IS_FREE_LOCK(CONCAT(DATABASE(), 'A'))
        1: DO RELEASE_LOCK(CONCAT(DATABASE(), 'a'))
        2: SELECT GET_LOCK(CONCAT(DATABASE(), 'a'), 9) -> waits
        1: SELECT RELEASE_ALL_LOCKS() -> 1
        2: SELECT GET_LOCK(CONCAT(DATABASE(), 'a'), 9) -> 1
        """);
  }

  @Test
  void tableLocksAndMetadataLocks() throws SQLException {
    check(
        """
        0: CREATE TABLE other (id INT)
        1: BEGIN
        1: SELECT COUNT(*) FROM stock -> 3
        2: TRUNCATE stock -> waits
        2: LOCK TABLES stock WRITE -> waits
        2: LOCK TABLES stock READ
        1: DELETE FROM stock -> waits
        2: DELETE FROM stock -> error 1099
        2: SELECT * FROM other -> error 1100
        1: COMMIT
        2: LOCK TABLES stock WRITE, other READ
        1: SELECT COUNT(*) FROM stock -> waits
        2: DELETE FROM stock WHERE id = 10
        2: UNLOCK TABLES
        1: SELECT COUNT(*) FROM stock -> 2
        """);
  }
}
