package dev.augur.engine.store;

import dev.augur.trace.IsolationLevel;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

/** Each script runs on the store and on the real server. */
class TriggersTest {
  private static final String TABLES =
      """
      0: CREATE TABLE post (id INT AUTO_INCREMENT PRIMARY KEY, slug VARCHAR(9) NOT NULL, views INT DEFAULT 0)
      0: CREATE TABLE log (id INT AUTO_INCREMENT PRIMARY KEY, line VARCHAR(40))
      """;

  @Test
  void anEarlyTriggerCompletesOrRefusesTheRow() throws SQLException {
    LockStep.check(
        TABLES
            + """
            0: CREATE TRIGGER fill BEFORE INSERT ON post FOR EACH ROW BEGIN\
             IF NEW.views < 0 THEN SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT = 'no';\
             ELSEIF CASE WHEN NEW.views = 1 THEN 1 ELSE 0 END THEN SET NEW.slug = 'made', NEW.views = LENGTH(NEW.slug);\
             ELSEIF NEW.views = 2 THEN SET NEW.slug = NULL; END IF; END
            0: CREATE TRIGGER keep BEFORE UPDATE ON post FOR EACH ROW SET NEW.slug = IFNULL(NEW.slug, OLD.slug)
            1: INSERT INTO post (views) VALUES (1)
            1: INSERT INTO post (slug, views) VALUES (NULL, 1), ('own', 0)
            1: INSERT INTO post (views) VALUES (0) -> error 1364
            1: INSERT INTO post (slug, views) VALUES ('a', 2) -> error 1048
            1: INSERT INTO post (slug, views) VALUES ('a', 0), ('b', -1) -> error 1644
            1: UPDATE post SET slug = NULL, views = 7 WHERE id = 3
            1: SELECT * FROM post -> 1,made,4;2,made,4;3,own,7
            """);
  }

  @Test
  void triggersFireForEachRowInOrderAndInTurn() throws SQLException {
    LockStep.check(
        TABLES
            + """
            0: CREATE TABLE total (n INT)
            0: INSERT INTO total VALUES (0)
            0: CREATE TRIGGER counted AFTER INSERT ON log FOR EACH ROW UPDATE total SET n = n + 1
            0: CREATE TRIGGER added AFTER INSERT ON post FOR EACH ROW INSERT INTO log (line) VALUES (NEW.id)
            0: CREATE TRIGGER later AFTER UPDATE ON post FOR EACH ROW INSERT INTO log (line) VALUES (NEW.slug)
            0: CREATE TRIGGER sooner AFTER UPDATE ON post FOR EACH ROW PRECEDES later INSERT INTO log (line) VALUES (OLD.slug)
            0: CREATE TRIGGER gone BEFORE DELETE ON post FOR EACH ROW INSERT INTO log (line) SELECT COUNT(*) FROM post
            1: INSERT INTO post (slug) VALUES ('a'), ('b')
            1: UPDATE post SET slug = 'b' -> count 2
            1: INSERT INTO post (id, slug) VALUES (1, 'x') ON DUPLICATE KEY UPDATE slug = 'c' -> count 2
            1: DELETE FROM post -> count 2
            1: SELECT GROUP_CONCAT(line ORDER BY id SEPARATOR '') FROM log -> 12abbbbc21
            1: SELECT n, LAST_INSERT_ID() FROM total -> 10,1
            """);
  }

  @Test
  void aTriggersLocksAndWritesAreThoseOfTheStatement() throws SQLException {
    try (LockStep both = new LockStep()) {
      both.setLevel(1, IsolationLevel.READ_COMMITTED);
      both.script(
          TABLES
              + """
              0: INSERT INTO log VALUES (1, 'a')
              0: INSERT INTO post VALUES (1, 'a', 0)
              0: CREATE TRIGGER added BEFORE INSERT ON post FOR EACH ROW SET NEW.slug = (SELECT line FROM log WHERE id = 1)
              0: CREATE TRIGGER changed BEFORE UPDATE ON post FOR EACH ROW SET NEW.slug = (SELECT line FROM log WHERE id = 1)
              0: CREATE TRIGGER gone AFTER DELETE ON post FOR EACH ROW DELETE FROM log WHERE id = OLD.id
              1: BEGIN
              1: UPDATE post SET views = 1
              2: UPDATE log SET line = 'b' WHERE id = 1 -> count 1
              1: INSERT INTO post (id) VALUES (2)
              2: UPDATE log SET line = 'c' WHERE id = 1 -> waits
              1: DELETE FROM post WHERE id = 1
              1: SELECT COUNT(*) FROM log -> 0
              1: ROLLBACK
              1: SELECT * FROM log -> 1,b
              """);
    }
  }
}
