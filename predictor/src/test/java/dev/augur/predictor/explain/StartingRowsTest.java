package dev.augur.predictor.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.predictor.Options;
import dev.augur.predictor.Predictor;
import dev.augur.predictor.Scenario;
import dev.augur.predictor.rerun.Rerun;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.result.Witness;
import dev.augur.trace.Cell;
import dev.augur.trace.Database;
import dev.augur.trace.Trace;
import java.util.List;
import org.junit.jupiter.api.Test;

class StartingRowsTest {
  private static Scenario lockers() {
    return Scenario.schema(
        """
        CREATE TABLE locker (id INT PRIMARY KEY, uses INT, pin VARCHAR(9));
        INSERT INTO locker VALUES (10, 0, 'a'), (20, 0, 'b'), (30, 0, 'c'), (40, 0, 'd'), (50, 0, 'e')""");
  }

  private static Witness witnessOf(Scenario scenario) {
    return Predictor.predict(scenario.trace(), Options.defaults().withTwins(false))
        .findings()
        .get(0)
        .witness();
  }

  private static int rowsIn(Witness witness) {
    return witness.trace().databases().get(0).tables().get(0).rows().size();
  }

  @Test
  void aWitnessHoldsTheSequencesOfTheSnapshot() {
    Trace created =
        Scenario.schema("CREATE TABLE slip (id INT PRIMARY KEY, who INT)")
            .session("CREATE SEQUENCE ids")
            .transaction(
                "SELECT 1 FROM slip WHERE who = 4", "INSERT INTO slip VALUES (NEXTVAL(ids), 4)")
            .trace();
    Database database = created.databases().get(0);
    Database.Table sequence =
        new Database.Table(
            "ids",
            "CREATE TABLE `ids` (next_not_cached_value BIGINT, increment BIGINT) SEQUENCE=1",
            List.of("next_not_cached_value", "increment"),
            List.of(List.of(new Cell.Text("1"), new Cell.Text("1"))),
            false);
    List<Database.Table> tables = List.of(database.tables().get(0), sequence);
    Trace trace =
        new Trace(
            created.server(),
            List.of(new Database(database.name(), database.collation(), tables, List.of())),
            created.events().stream().filter(event -> event.session() > 1).toList(),
            true);
    Witness witness = Predictor.predict(trace, Options.defaults()).findings().get(0).witness();
    assertThat(Rerun.of(witness.trace()).steps()).allMatch(Step::isModelled);
  }

  @Test
  void aWitnessHoldsNoRowThatItDoesNotNeed() {
    String read = "SELECT uses FROM locker WHERE id = 30";
    Witness witness =
        witnessOf(
            lockers()
                .transaction(read, "UPDATE locker SET uses = 1 WHERE id = 30")
                .transaction(read, "UPDATE locker SET uses = 2 WHERE id = 30"));
    assertThat(rowsIn(witness)).isOne();
  }

  @Test
  void aWitnessKeepsTheRowsThatPartItsGapLocks() {
    Scenario scenario = lockers();
    for (int id : new int[] {15, 45}) {
      scenario.transaction(
          "SELECT id FROM locker WHERE id = " + id + " FOR UPDATE",
          "SELECT id FROM locker WHERE pin = 'new'",
          "INSERT INTO locker VALUES (" + id + ", 0, 'new')");
    }
    Witness witness = witnessOf(scenario);
    assertThat(rowsIn(witness)).isPositive();
    assertThat(Rerun.of(witness.trace()).steps()).allMatch(Step::isModelled);
  }

  @Test
  void aWitnessHoldsTheParentsThatItsInsertsReferTo() {
    Trace trace =
        Scenario.schema(
                """
                CREATE TABLE product (id INT PRIMARY KEY);
                CREATE TABLE review (
                  id INT AUTO_INCREMENT PRIMARY KEY, product_id INT,
                  FOREIGN KEY (product_id) REFERENCES product (id));
                INSERT INTO product VALUES (1)""")
            .transaction(
                "SELECT COUNT(*) FROM review", "INSERT INTO review (product_id) VALUES (1)")
            .trace();
    Witness witness = Predictor.predict(trace, Options.defaults()).findings().get(0).witness();
    assertThat(Rerun.of(witness.trace()).steps()).allMatch(Step::isModelled);
  }
}
