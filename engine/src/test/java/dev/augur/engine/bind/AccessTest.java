package dev.augur.engine.bind;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.engine.evaluate.Evaluator;
import dev.augur.engine.evaluate.Row;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Query;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.value.Value;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a command says of the tables that it mentions. */
class AccessTest {
  private final Shop shop = new Shop();

  @Test
  void eachLockingClauseReachesItsOwnTables() {
    Command command =
        shop.command(
            "SELECT 1 FROM users u, orders o, log FOR UPDATE OF o NOWAIT FOR SHARE OF u SKIP LOCKED");
    assertThat(
            command.accesses().stream().map(access -> access.lockMode() + " " + access.waiting()))
        .containsExactly("SHARED SKIP_LOCKED", "EXCLUSIVE NOWAIT", "NONE WAIT");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      SELECT name FROM users WHERE id = 1 ORDER BY age           | [[id, name, age]]
      SELECT name FROM adults                                    | [[name, age]]
      SELECT COUNT(*) FROM users                                 | [[]]
      SELECT EXISTS (SELECT * FROM users WHERE age = 1)          | [[age]]
      UPDATE users SET name = 'x', age = age + 1 WHERE id = 1    | [[id, age]]
      SELECT 1 FROM users JOIN orders USING (id)                 | [[id], [id]]
      """)
  void columnsRead(String sql, String columns) {
    assertThat(shop.command(sql).accesses().stream().map(TableAccess::columns).toList())
        .hasToString(columns);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      SELECT name FROM users ORDER BY id LIMIT 2 OFFSET 4                          | false
      SELECT name FROM users ORDER BY age, id DESC LIMIT 2                         | false
      SELECT name FROM users ORDER BY age LIMIT 2                                  | true
      SELECT name FROM users ORDER BY email LIMIT 2                                | true
      SELECT name FROM users ORDER BY id DIV 10 LIMIT 2                            | true
      SELECT name FROM users ORDER BY RAND(), id LIMIT 2                           | true
      SELECT total FROM users u JOIN orders ON user_id = u.id ORDER BY u.id LIMIT 2 | true
      """)
  void aLimitLeavesAChoiceUnlessNoRowsTie(String sql, boolean choice) {
    Query query = ((Command.Select) shop.command(sql)).query();
    assertThat(((Query.Block) query).leavesChoice()).isEqualTo(choice);
  }

  /** The second table is orders, and the row has the id 1, the user 5 and the state 0. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      users u JOIN orders o ON o.user_id = u.id WHERE u.id = 5                          | true
      users u JOIN orders o ON o.user_id = u.id WHERE u.id = 6                          | false
      users u LEFT JOIN orders o ON o.user_id = u.id WHERE u.id IN (6, 7)               | false
      users u WHERE u.id = 6 AND EXISTS (SELECT 1 FROM orders WHERE user_id = u.id)     | false
      users u WHERE u.id = 6 OR EXISTS (SELECT 1 FROM orders WHERE user_id = u.id)      | true
      users u LEFT JOIN orders o ON o.user_id = u.id WHERE o.state IS NULL              | true
      users u RIGHT JOIN orders o ON o.user_id = u.id AND u.id = 6 AND o.state = 1      | true
      users u JOIN orders o ON o.user_id = u.id WHERE u.id = 6 OR o.state = 1           | true
      """)
  void conjunctsAdmitEveryRowThatCouldMatter(String from, boolean admitted) {
    Bound bound = shop.bind("SELECT 1 FROM " + from);
    Row order = Row.of(Value.of(1), Value.of(5), Value.of(0), Value.NULL, Value.NULL);
    TableAccess orders = bound.command().accesses().get(1);
    assertThat(Evaluator.withoutStore(bound.literals()).admits(orders, order)).isEqualTo(admitted);
  }
}
