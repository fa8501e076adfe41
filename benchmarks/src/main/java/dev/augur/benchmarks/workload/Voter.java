package dev.augur.benchmarks.workload;

import java.sql.SQLException;
import java.util.List;

/** A model of Voter: each of four telephones a scale may vote twice in a talent show. */
public final class Voter implements Workload {
  private static final int CONTESTANTS = 6;
  private static final int AREAS = 300;
  private static final int VOTES_PER_PHONE = 2;

  private final int phones;

  public Voter(int scale) {
    phones = 4 * scale;
  }

  @Override
  public void load(Client client) throws SQLException {
    client.script(
        """
        CREATE TABLE contestants (id INT PRIMARY KEY, name VARCHAR(50) NOT NULL);
        CREATE TABLE areas (code SMALLINT PRIMARY KEY, state CHAR(2) NOT NULL);
        CREATE TABLE votes (id BIGINT AUTO_INCREMENT PRIMARY KEY, phone BIGINT NOT NULL,
          state CHAR(2) NOT NULL, contestant INT NOT NULL, created DATETIME NOT NULL,
          KEY (phone), FOREIGN KEY (contestant) REFERENCES contestants (id))
        """);
    client.fill("contestants", CONTESTANTS, id -> List.of(id, "contestant " + id));
    client.fill("areas", AREAS, code -> List.of(code, String.valueOf(10 + code % 50)));
  }

  @Override
  public void run(Client client, Turn turn) throws SQLException {
    int contestant = turn.pick(CONTESTANTS);
    int caller = turn.pick(phones);
    int area = 1 + caller % AREAS;
    long phone = area * 10_000_000L + caller;
    client.transaction(
        () -> {
          client.one("SELECT id FROM contestants WHERE id = ?", contestant);
          ResponseRow earlier =
              client.one("SELECT COUNT(*) AS votes FROM votes WHERE phone = ?", phone);
          if (earlier.integer("votes") < VOTES_PER_PHONE) {
            String state = client.one("SELECT state FROM areas WHERE code = ?", area).text("state");
            client.update(
                "INSERT INTO votes (phone, state, contestant, created) VALUES (?, ?, ?, ?)",
                phone,
                state,
                contestant,
                turn.now());
          }
        });
  }
}
