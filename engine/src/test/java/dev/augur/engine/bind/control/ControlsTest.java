package dev.augur.engine.bind.control;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.engine.sql.Control;
import dev.augur.engine.sql.Control.Assignment;
import dev.augur.engine.sql.Control.Setting;
import dev.augur.engine.sql.Control.TableLock;
import dev.augur.trace.text.Lexer;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ControlsTest {
  private static Control parse(String sql) {
    return Controls.parse(Lexer.code(sql, true), true, "shop");
  }

  @Test
  void transactionsAndSavepoints() {
    assertThat(parse("/* tag */ begin work;")).isEqualTo(Control.Begin.PLAIN);
    assertThat(parse("START TRANSACTION /*!40100 WITH CONSISTENT SNAPSHOT */, READ ONLY"))
        .isEqualTo(new Control.Begin(true, true));
    assertThat(parse("COMMIT AND NO CHAIN NO RELEASE")).isEqualTo(Control.Commit.PLAIN);
    assertThat(parse("ROLLBACK AND CHAIN")).isEqualTo(new Control.Rollback(true));
    assertThat(parse("ROLLBACK WORK TO `S_1`")).isEqualTo(new Control.RollbackTo("s_1"));
  }

  @Test
  void aScopeKeywordCarriesOverButAPrefixDoesNot() {
    assertThat(
            parse(
                "SET NAMES utf8 COLLATE x, GLOBAL a = 1, b = 2, @@c = 'on', @@global.d = 4, SESSION e = DEFAULT, f = 1 + (2)"))
        .isEqualTo(
            new Control.SetVariables(
                List.of(
                    new Assignment("collation_connection", new Setting.Literal("x")),
                    new Assignment("c", new Setting.Literal("on")),
                    new Assignment("e", new Setting.Global("e")),
                    new Assignment("f", new Setting.Unknown()))));
  }

  @Test
  void lockTables() {
    assertThat(parse("LOCK TABLE a AS x READ LOCAL, other.`b` y LOW_PRIORITY WRITE"))
        .isEqualTo(
            new Control.LockTables(
                List.of(new TableLock("shop", "a", false), new TableLock("other", "b", true))));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SHOW FULL TABLES",
        "USE shop",
        "SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED",
        "EXPLAIN DELETE FROM a"
      })
  void ignores(String sql) {
    assertThat(parse(sql)).isEqualTo(new Control.Ignored());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "SELECT 1",
        "BEGIN NOT ATOMIC DELETE FROM a; END",
        "SHOW TABLES; DELETE FROM a",
        "SET @a = 1",
        "SET x = (SELECT y FROM a)",
        "SET STATEMENT x = 1 FOR DELETE FROM a",
        "SET STATEMENT x = 1 FOR UPDATE a SET b = 1",
        "ANALYZE DELETE FROM a",
        "EXPLAIN ANALYZE SELECT 1",
        "FLUSH TABLES WITH READ LOCK",
        "LOCK TABLES a",
        "XA START 'x'"
      })
  void leavesTheRestToOthers(String sql) {
    assertThat(parse(sql)).isNull();
  }
}
