package dev.augur.benchmarks.workload;

import java.sql.SQLException;
import java.util.List;

/**
 * A ledger with hot rows and one race, at four statements on tables a transaction. Half of all
 * picks go to ten accounts, and every transfer updates the same total. Each transaction locks what
 * it reads or only reads, except for two that raise one hot account's overdraft, a third of the run
 * apart: they can lose an update.
 */
public final class HotRows implements Workload {
  private static final int HOT_ACCOUNTS = 10;

  private final int accounts;

  public HotRows(int scale) {
    accounts = 1000 * scale;
  }

  @Override
  public void load(Client client) throws SQLException {
    client.script(
        """
        CREATE TABLE accounts (id INT PRIMARY KEY, owner VARCHAR(40) NOT NULL,
          balance BIGINT NOT NULL, overdraft INT NOT NULL);
        CREATE TABLE entries (id BIGINT AUTO_INCREMENT PRIMARY KEY, account_id INT NOT NULL,
          amount INT NOT NULL, booked DATETIME NOT NULL, KEY (account_id));
        CREATE TABLE totals (name VARCHAR(20) PRIMARY KEY, amount BIGINT NOT NULL);
        INSERT INTO totals VALUES ('transferred', 0)
        """);
    client.fill("accounts", accounts, id -> List.of(id, "owner " + id, 1_000_000 + 977L * id, 500));
  }

  @Override
  public void run(Client client, Turn turn) throws SQLException {
    int account = account(turn);
    int amount = turn.pick(500);
    // Two sessions, so that their order does not rule the race out.
    int raiser = turn.session() + 1;
    boolean raises = raiser <= 2 && turn.ordinal() == turn.perSession() * raiser / 3;
    client.transaction(
        () -> {
          if (raises) {
            int overdraft =
                client.one("SELECT overdraft FROM accounts WHERE id = 1").integer("overdraft");
            client.update("UPDATE accounts SET overdraft = ? WHERE id = 1", overdraft + amount);
          } else if (turn.number() % 2 == 0) {
            transfer(client, turn, account, amount);
          } else if (turn.number() % 4 == 1) {
            client.update(
                "UPDATE accounts SET balance = balance + ? WHERE id = ?", amount, account);
            book(client, turn, account, amount);
          } else {
            client.one("SELECT * FROM accounts WHERE id = ?", account);
            client.query(
                "SELECT amount, booked FROM entries WHERE account_id = ? ORDER BY id DESC LIMIT 3",
                account);
          }
        });
  }

  private void transfer(Client client, Turn turn, int from, int amount) throws SQLException {
    int other = account(turn);
    int to = other == from ? from % accounts + 1 : other;
    for (int id : new int[] {Math.min(from, to), Math.max(from, to)}) {
      ResponseRow locked =
          client.one("SELECT balance, overdraft FROM accounts WHERE id = ? FOR UPDATE", id);
      client.update(
          "UPDATE accounts SET balance = ? WHERE id = ?",
          locked.integer("balance") + (id == to ? amount : -amount),
          id);
    }
    book(client, turn, from, -amount);
    client.update("UPDATE totals SET amount = amount + ? WHERE name = 'transferred'", amount);
  }

  private static void book(Client client, Turn turn, int account, int amount) throws SQLException {
    client.update(
        "INSERT INTO entries (account_id, amount, booked) VALUES (?, ?, ?)",
        account,
        amount,
        turn.now());
  }

  private int account(Turn turn) {
    return turn.pick(turn.random().nextBoolean() ? HOT_ACCOUNTS : accounts);
  }
}
