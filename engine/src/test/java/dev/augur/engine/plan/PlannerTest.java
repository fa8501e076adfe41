package dev.augur.engine.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.engine.bind.Shop;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Plan;
import dev.augur.engine.sql.Query;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlannerTest {
  /** A plan reads as each table's index in turn, and then what makes a sort unnecessary. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      * FROM users WHERE name = 'a' AND age = 1 AND email = 'b'      | by_email
      * FROM users WHERE id = '1' AND email = 'b'                    | PRIMARY
      * FROM users WHERE email = 1                                   | scan
      * FROM users WHERE email = BINARY 'a'                          | scan
      * FROM users WHERE age = 1                                     | scan
      * FROM users WHERE name LIKE 'a%'                              | by_name
      * FROM users WHERE id = 1 OR id BETWEEN 5 AND 9                | PRIMARY
      * FROM users WHERE id = 1 OR email = 'a'                       | scan
      * FROM users WHERE (name, age) IN (('a', 1), ('b', 2))         | by_name
      * FROM users WHERE id IN (SELECT user_id FROM orders)          | PRIMARY
      * FROM adults WHERE id = 1                                     | PRIMARY
      * FROM orders WHERE state = 1 AND user_id = 2                  | by_user_state
      * FROM orders WHERE state = 1 AND id > 2                       | by_state
      * FROM orders WHERE placed >= '2020-01-01'                     | by_placed
      * FROM orders FORCE INDEX (by_state) WHERE id = 1 AND state = 2 | by_state
      * FROM orders IGNORE INDEX (PRIMARY) WHERE id = 1              | scan
      * FROM orders ORDER BY placed DESC LIMIT 1                     | by_placed backward ordered
      * FROM orders ORDER BY placed                                  | scan
      * FROM orders ORDER BY id LIMIT 1                              | scan ordered
      * FROM orders WHERE user_id = 1 ORDER BY id DESC LIMIT 1       | by_user backward ordered
      * FROM orders WHERE user_id = 1 ORDER BY state, id LIMIT 1     | by_user_state ordered
      * FROM orders WHERE user_id = 1 ORDER BY state, id DESC        | by_user
      * FROM orders WHERE user_id IN (1, 2) ORDER BY id LIMIT 1      | by_user
      MAX(placed) FROM orders                                        | by_placed backward first
      MIN(state) FROM orders WHERE user_id = 1                       | by_user_state first
      MIN(id), COUNT(*) FROM orders                                  | scan
      * FROM orders o, users u WHERE user_id = u.id AND email = 'a'  | by_email by_user
      * FROM users u JOIN orders o ON user_id = u.id WHERE o.id = 1  | PRIMARY PRIMARY
      * FROM orders o STRAIGHT_JOIN users u ON user_id = u.id AND email = 'a' | scan PRIMARY
      * FROM users u, orders o WHERE o.user_id = u.id AND EXISTS (SELECT 1 FROM orders x WHERE x.user_id = u.id AND x.id = 7) | PRIMARY by_user
      * FROM users u, orders o WHERE o.user_id = u.id AND NOT EXISTS (SELECT 1 FROM orders x WHERE x.user_id = u.id AND x.id = 7) | scan PRIMARY
      * FROM users u LEFT JOIN orders o ON user_id = u.id            | scan (by_user)
      * FROM users u LEFT JOIN orders o ON user_id = u.id WHERE placed = '2020-01-01' | by_placed PRIMARY
      """)
  void choosesAsTheServerWould(String query, String expected) {
    Command.Select select = (Command.Select) new Shop().command("SELECT " + query);
    Plan plan = ((Query.Block) select.query()).plan();
    String order = plan.ordered() ? " ordered" : plan.firstRowSuffices() ? " first" : "";
    assertThat(describe(plan.steps()) + order).isEqualTo(expected);
  }

  private static String describe(List<Plan.Step> steps) {
    StringJoiner text = new StringJoiner(" ");
    for (Plan.Step step : steps) {
      if (step instanceof Plan.Read read) {
        text.add(
            (read.index() == null ? "scan" : read.index().name())
                + (read.descending() ? " backward" : ""));
      } else {
        text.add("(" + describe(((Plan.OuterJoin) step).steps()) + ")");
      }
    }
    return text.toString();
  }
}
