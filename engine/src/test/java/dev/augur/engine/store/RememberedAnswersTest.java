package dev.augur.engine.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class RememberedAnswersTest {
  private final StoreClients clients =
      StoreClients.after(
          "CREATE TABLE seat (id INT PRIMARY KEY, price INT)",
          "INSERT INTO seat VALUES (1, 10), (2, 20)");

  private Result answer(Call call) {
    clients.store.committed().sealKeys();
    return clients.session(1).execute(call).result();
  }

  @Test
  void aQueryIsAnsweredAgainOnlyWhileItSeesTheSameRows() {
    Call sum = clients.call(1, "SELECT SUM(price) FROM seat", 0);
    Result first = answer(sum);
    assertThat(answer(sum)).isSameAs(first);
    clients.send(2, "UPDATE seat SET price = 11 WHERE id = 1");
    assertThat(answer(sum)).hasToString("[[31]]");
  }

  @Test
  void aRememberedAnswerStillTakesTheSnapshot() {
    Call sum = clients.call(1, "SELECT SUM(price) FROM seat", 0);
    answer(sum);
    clients.send(1, "BEGIN");
    answer(sum);
    clients.send(2, "UPDATE seat SET price = 11 WHERE id = 1");
    assertThat(answer(sum)).hasToString("[[30]]");
  }

  @Test
  void aQueryThatLocksOrUsesItsSessionIsAlwaysRun() {
    for (String sql :
        List.of("SELECT price FROM seat FOR UPDATE", "SELECT price + @fee FROM seat")) {
      Call query = clients.call(1, sql, 0);
      assertThat(answer(query)).isNotSameAs(answer(query));
    }
  }
}
