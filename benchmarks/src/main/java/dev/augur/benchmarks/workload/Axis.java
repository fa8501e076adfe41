package dev.augur.benchmarks.workload;

import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A way in which recordings grow, as a program for one session that takes its size. */
public enum Axis {
  /** Each has a table of its own, and so is a finding of its own. */
  RACES(100) {
    @Override
    void load(Client client, int size) throws SQLException {
      for (int table = 0; table < size; table++) {
        client.update("CREATE TABLE meter" + table + " AS SELECT 1 AS id, 100 AS units");
      }
    }

    @Override
    void run(Client client, int size) throws SQLException {
      for (int request = 0; request < 2 * size; request++) {
        String table = "meter" + request % size;
        client.beginRequest(request, table);
        int units = client.one("SELECT units FROM " + table + " WHERE id = 1").integer("units");
        client.update("UPDATE " + table + " SET units = ? WHERE id = 1", units + 7);
      }
    }
  },

  /** Each makes its own rows in a sandbox, and every two test another correct endpoint. */
  TESTS(100) {
    @Override
    void load(Client client, int size) throws SQLException {
      client.script(
          """
          CREATE TABLE bill (id INT AUTO_INCREMENT PRIMARY KEY, total INT);
          CREATE TABLE charge (id INT AUTO_INCREMENT PRIMARY KEY, bill_id INT, price INT, KEY (bill_id))
          """);
    }

    @Override
    void run(Client client, int size) throws SQLException {
      for (int test = 0; test < size; test++) {
        String alias = " endpoint" + test / 2;
        client.endRequest();
        client.update("BEGIN");
        int bill = client.insert("INSERT INTO bill (total) VALUES (10)");
        client.beginRequest(test, "charge");
        client.update("SAVEPOINT work");
        int total =
            client
                .one("SELECT total FROM bill" + alias + " WHERE id = ? FOR UPDATE", bill)
                .integer("total");
        client.update("INSERT INTO charge (bill_id, price) VALUES (?, 5)", bill);
        client.update("UPDATE bill" + alias + " SET total = ? WHERE id = ?", total + 5, bill);
        client.update("RELEASE SAVEPOINT work");
        client.query("SELECT price FROM charge" + alias + " WHERE bill_id = ?", bill);
        client.endRequest();
        client.rollback();
      }
    }
  },

  QUEUED_JOBS(1_000) {
    @Override
    void load(Client client, int size) throws SQLException {
      client.update("CREATE TABLE job (id INT PRIMARY KEY, state VARCHAR(9), KEY (state))");
      client.fill("job", size, id -> List.of(id, "new"));
    }

    @Override
    void run(Client client, int size) throws SQLException {
      for (int request = 0; request < size; request++) {
        client.beginRequest(request, "work");
        client.update("BEGIN");
        int job =
            client
                .one(
                    "SELECT id FROM job WHERE state = 'new' ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED")
                .integer("id");
        client.update("UPDATE job SET state = 'running' WHERE id = ?", job);
        client.update("COMMIT");
        client.update("UPDATE job SET state = 'done' WHERE id = ?", job);
      }
    }
  },

  /** Each request deletes the set and writes it anew in one statement. */
  INSERTED_ROWS(500) {
    @Override
    void load(Client client, int size) throws SQLException {
      client.update("CREATE TABLE tag (post INT, name VARCHAR(20), PRIMARY KEY (post, name))");
    }

    @Override
    void run(Client client, int size) throws SQLException {
      for (int request = 0; request < 3; request++) {
        String start = "(1, 'tag" + request + "-";
        client.beginRequest(request, "retag");
        client.query("SELECT name FROM tag WHERE post = 1");
        client.update("DELETE FROM tag WHERE post = 1");
        client.update(
            IntStream.range(0, size)
                .mapToObj(tag -> start + tag + "')")
                .collect(Collectors.joining(", ", "INSERT INTO tag VALUES ", "")));
      }
    }
  },

  /** Two requests go through a table by OFFSET, and update each page. */
  PAGES(50) {
    private static final int ROWS = 20;

    @Override
    void load(Client client, int size) throws SQLException {
      client.update("CREATE TABLE share (id INT PRIMARY KEY, amount INT)");
      client.fill("share", ROWS * size, id -> List.of(id, 100));
    }

    @Override
    void run(Client client, int size) throws SQLException {
      for (int request = 0; request < 2; request++) {
        client.beginRequest(request, "credit");
        for (int done = 0; done < ROWS * size; done += ROWS) {
          client.query("SELECT id, amount FROM share ORDER BY id LIMIT ? OFFSET ?", ROWS, done);
          client.update(
              "UPDATE share SET amount = amount + 1 WHERE id BETWEEN ? AND ?",
              done + 1,
              done + ROWS);
        }
      }
    }
  },

  /** Each request adds them all up, and changes one. */
  SUMMED_ROWS(10_000) {
    @Override
    void load(Client client, int size) throws SQLException {
      client.update("CREATE TABLE share (id INT PRIMARY KEY, amount INT)");
      client.fill("share", size, id -> List.of(id, 100));
    }

    @Override
    void run(Client client, int size) throws SQLException {
      for (int request = 1; request <= 20; request++) {
        client.beginRequest(request, "rebalance");
        int sum = client.one("SELECT SUM(amount) AS total FROM share").integer("total");
        client.update("UPDATE share SET amount = ? WHERE id = ?", sum % 997, request);
      }
    }
  };

  private final int smallSize;

  Axis(int smallSize) {
    this.smallSize = smallSize;
  }

  public int smallSize() {
    return smallSize;
  }

  abstract void load(Client client, int size) throws SQLException;

  abstract void run(Client client, int size) throws SQLException;

  /** All of it is one turn. */
  public Workload at(int size) {
    return new Workload() {
      @Override
      public void load(Client client) throws SQLException {
        Axis.this.load(client, size);
      }

      @Override
      public void run(Client client, Turn turn) throws SQLException {
        Axis.this.run(client, size);
      }
    };
  }
}
