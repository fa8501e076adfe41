package dev.augur.engine.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import org.junit.jupiter.api.Test;

/** What writes store and report. Each script runs on the store and on the real server. */
class WritingTest {
  @Test
  void defaultsGeneratedColumnsAndChecks() throws SQLException {
    LockStep.check(
        """
        0: CREATE TABLE line (id INT PRIMARY KEY, price INT NOT NULL, amount INT NOT NULL DEFAULT 2,\
         note VARCHAR(3), total INT AS (price * amount) STORED, CHECK (amount > 0))
        1: INSERT INTO line (id, price) VALUES (1, 5) -> count 1
        1: INSERT INTO line (id) VALUES (2) -> error 1364
        1: INSERT INTO line (id, price) VALUES (2, NULL) -> error 1048
        1: INSERT INTO line (id, price, note) VALUES (2, 1, 'long') -> error 1406
        1: INSERT IGNORE INTO line (id, price, amount, note) VALUES (2, NULL, 1, 'long'), (3, 1, 0, '') -> count 1
        1: UPDATE line SET amount = 7, price = amount WHERE id = 1
        1: UPDATE line SET amount = DEFAULT WHERE id = 2
        1: SELECT * FROM line -> 1,7,7,NULL,49;2,0,2,lon,0
        1: SET sql_mode = ''
        1: INSERT INTO line (id, price) VALUES (4, NULL) -> error 1048
        1: INSERT INTO line (id, price) VALUES (4, NULL), (5, 1) -> count 2
        1: UPDATE line SET price = NULL WHERE id = 5
        1: SET @@SESSION.sql_mode = CONCAT(CONCAT(@@sql_mode, ',STRICT_ALL_TABLES'), ',NO_ZERO_DATE')
        1: UPDATE line SET price = NULL WHERE id = 1 -> error 1048
        1: SELECT SUM(price) FROM line -> 7
        """);
  }

  @Test
  void onUpdateFollowsOnlyARealChange() throws SQLException {
    LockStep.check(
        """
        0: CREATE TABLE page (id INT PRIMARY KEY, hits INT, seen DATETIME ON UPDATE CURRENT_TIMESTAMP)
        0: INSERT INTO page VALUES (1, 0, '2001-01-01'), (2, 1, '2001-01-01'), (3, 0, '2001-01-01')
        1: UPDATE page SET hits = 1 WHERE id < 3 -> count 2
        1: UPDATE page SET hits = 1, seen = seen WHERE id = 3
        1: SELECT id FROM page WHERE seen > '2002-01-01' -> 1
        """);
  }

  @Test
  void duplicatesAreRefusedIgnoredUpdatedOrReplaced() throws SQLException {
    LockStep.check(
        """
        0: CREATE TABLE tag (id INT PRIMARY KEY, name VARCHAR(9), uses INT, UNIQUE (name(3)))
        1: INSERT INTO tag VALUES (1, 'red', 1), (2, 'green', 1), (3, NULL, 1), (4, NULL, 1)
        1: INSERT INTO tag VALUES (5, 'blue', 1), (6, 'GREY', 1) -> error 1062
        1: INSERT IGNORE INTO tag VALUES (5, 'blue', 1), (6, 'Red', 1) -> count 1
        1: INSERT INTO tag VALUES (7, 'red', 4) ON DUPLICATE KEY UPDATE uses = uses + VALUES(uses) -> count 2
        1: REPLACE INTO tag VALUES (2, 'blue', 9) -> count 3
        1: UPDATE IGNORE tag SET name = 'red' WHERE id = 2
        1: UPDATE tag SET name = 'RED' WHERE id = 1
        1: SELECT * FROM tag -> 1,RED,5;2,blue,9;3,NULL,1;4,NULL,1
        1: SELECT id FROM tag WHERE name > 'blu' -> 1;2
        """);
  }

  @Test
  void generatedKeysAndLastInsertId() throws SQLException {
    LockStep.check(
        """
        0: CREATE TABLE job (id INT AUTO_INCREMENT PRIMARY KEY, name CHAR(1) UNIQUE) AUTO_INCREMENT = 5
        1: INSERT INTO job (name) VALUES ('a'), ('b')
        1: INSERT INTO job VALUES (20, 'c')
        1: SELECT LAST_INSERT_ID(), ROW_COUNT() -> 5,1
        1: INSERT INTO job VALUES (0, 'd')
        1: INSERT INTO job (name) VALUES ('b') ON DUPLICATE KEY UPDATE id = LAST_INSERT_ID(id)
        1: SELECT LAST_INSERT_ID() -> 6
        1: SELECT id FROM job -> 20;21;5;6
        1: TRUNCATE job
        1: INSERT INTO job (name) VALUES ('e')
        1: SELECT id FROM job -> 1
        """);
  }

  @Test
  void foreignKeysCascadeThroughATreeAndCanBeTurnedOff() throws SQLException {
    LockStep.check(
        """
        0: CREATE TABLE folder (id INT PRIMARY KEY, parent INT,\
         FOREIGN KEY (parent) REFERENCES folder (id) ON DELETE CASCADE ON UPDATE CASCADE)
        0: CREATE TABLE note (id INT PRIMARY KEY, folder INT,\
         FOREIGN KEY (folder) REFERENCES folder (id) ON DELETE SET NULL ON UPDATE CASCADE)
        1: INSERT INTO folder VALUES (1, 1), (2, 1), (3, 2), (4, NULL)
        1: INSERT INTO note VALUES (1, 3), (2, 4)
        1: INSERT INTO note VALUES (3, 9) -> error 1452
        1: UPDATE folder SET id = 8 WHERE id = 2 -> error 1451
        1: UPDATE folder SET id = 5 WHERE id = 4 -> count 1
        1: DELETE FROM folder WHERE id < 3 -> count 1
        1: SELECT * FROM folder -> 5,NULL
        1: SET foreign_key_checks = 0
        1: INSERT INTO note VALUES (3, 9)
        1: DELETE FROM folder
        1: SELECT * FROM note -> 1,NULL;2,5;3,9
        """);
  }

  @Test
  void aTableWithoutTransactionsKeepsAndShowsEveryWrite() throws SQLException {
    LockStep.check(
        """
        0: CREATE TABLE visit (id INT PRIMARY KEY, hits INT) ENGINE = MyISAM
        1: BEGIN
        2: BEGIN
        2: SELECT * FROM visit FOR UPDATE ->
        1: INSERT INTO visit VALUES (1, 0), (1, 1) -> error 1062
        2: UPDATE visit SET hits = 5 -> count 1
        1: ROLLBACK
        2: ROLLBACK
        1: SELECT * FROM visit -> 1,5
        """);
  }

  @Test
  void schemaChangesCarryTheRows() throws SQLException {
    LockStep.check(
        """
        0: CREATE TABLE pet (name VARCHAR(9) NOT NULL, age VARCHAR(9), gone INT)
        0: INSERT INTO pet VALUES ('rex', '10', 0), ('tom', '9', 0)
        0: ALTER TABLE pet DROP gone, CHANGE age years INT, ADD legs INT NOT NULL DEFAULT 4 FIRST
        0: ALTER TABLE pet ADD UNIQUE (legs) -> error 1062
        0: ALTER TABLE pet ADD id INT AUTO_INCREMENT PRIMARY KEY
        0: RENAME TABLE pet TO animal
        0: INSERT INTO animal (name) VALUES ('kit')
        0: SELECT * FROM animal WHERE id < 3 -> 4,rex,10,1;4,tom,9,2
        0: SELECT MAX(years), COUNT(DISTINCT id) FROM animal -> 10,3
        """);
  }

  @Test
  void aTemporaryTableHidesAnotherFromItsOwnSessionOnly() throws SQLException {
    LockStep.check(
        """
        0: CREATE TABLE cart (id INT)
        1: BEGIN
        1: INSERT INTO cart VALUES (1)
        1: CREATE TEMPORARY TABLE cart (id INT, size INT)
        1: INSERT INTO cart VALUES (2, 3)
        2: SELECT * FROM cart ->
        1: COMMIT
        1: SELECT * FROM cart -> 2,3
        2: SELECT * FROM cart -> 1
        1: DROP TABLE cart
        1: SELECT * FROM cart -> 1
        """);
  }

  @Test
  void droppingAColumnKeepsChecksWithAKeywordOfItsName() throws SQLException {
    LockStep.check(
        """
        0: CREATE TABLE stay (day INT, first DATE, last DATE, CHECK (first + INTERVAL 1 DAY < last))
        0: ALTER TABLE stay DROP day
        1: INSERT IGNORE INTO stay VALUES ('2024-01-05', '2024-01-06'), ('2024-01-05', '2024-01-07') -> count 1
        """);
  }

  @Test
  void anIntervalKeepsItsFractionWhereTheDigitsDependOnTheValue() throws SQLException {
    LockStep.check(
        """
        0: CREATE TABLE slot (at DATETIME(6), lasts TIME(6))
        1: INSERT INTO slot VALUES (STR_TO_DATE('2024-02-29 10', '%Y-%m-%d %H') + INTERVAL 5 MICROSECOND,\
         MAKETIME(1, 2, 3) - INTERVAL 1.5 SECOND)
        1: SELECT * FROM slot -> 2024-02-29 10:00:00.000005,01:02:01.500000
        """);
  }

  @Test
  void literalsHaveTheConnectionsCollation() throws SQLException {
    LockStep.check(
        """
        1: SET NAMES utf8mb4 COLLATE utf8mb4_bin
        1: SELECT 'a' = 'A' -> 0
        1: SET NAMES utf8mb4
        1: SELECT 'a' = 'A' -> 1
        1: SET character_set_connection = latin1
        1: SELECT LENGTH('\u00e9') -> 1
        """);
  }

  @Test
  void ignoringTheCheckOfASingleRowDependsOnTheServer() throws SQLException {
    try (LockStep both = new LockStep("CREATE TABLE line (amount INT CHECK (amount > 0))")) {
      assertThat(both.send(1, "INSERT IGNORE INTO line VALUES (0)")).isIn("error 4025", "count 0");
    }
  }

  @Test
  void aRowWithTwoFaultsGetsTheErrorThatTheServerFindsFirst() throws SQLException {
    try (LockStep both =
        new LockStep(
            "CREATE TABLE owner (id INT PRIMARY KEY)",
            "CREATE TABLE item (id INT PRIMARY KEY, owner INT, FOREIGN KEY (owner) REFERENCES owner (id))",
            "INSERT INTO item VALUES (1, NULL)")) {
      assertThat(both.send(1, "INSERT INTO item VALUES (1, 9)")).isIn("error 1062", "error 1452");
    }
  }
}
