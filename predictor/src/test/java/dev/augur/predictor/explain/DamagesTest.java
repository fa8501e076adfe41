package dev.augur.predictor.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.predictor.Options;
import dev.augur.predictor.Predictions;
import dev.augur.predictor.Scenario;
import dev.augur.predictor.result.Damage;
import dev.augur.predictor.result.DamagedRow;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Witness;
import dev.augur.trace.Cell;
import dev.augur.trace.Response;
import java.util.List;
import org.junit.jupiter.api.Test;

class DamagesTest {
  private static final String SCHEMA =
      """
      CREATE TABLE post (slug VARBINARY(9) PRIMARY KEY, title VARCHAR(9), credit INT, replies INT);
      INSERT INTO post VALUES ('news', 'old', 50, 0);
      CREATE TABLE reply (id INT AUTO_INCREMENT PRIMARY KEY, body VARCHAR(9))""";
  private static final String LOAD = "SELECT * FROM post WHERE slug = 'news'";

  private static Finding worst(Scenario scenario) {
    return Predictions.of(scenario, Options.defaults().withFixes(false)).findings().get(0);
  }

  private static Scenario posts() {
    return Scenario.schema(SCHEMA);
  }

  @Test
  void aLostUpdateShowsItsRowBesideThoseOfTheSerialOrders() {
    Damage damage = worst(posts().request(LOAD, "UPDATE post SET credit = 30")).damage();

    assertThat(damage.sentence())
        .isEqualTo("post.credit ends as 30 where slug = 'news'; every serial order leaves 10.");
    List<Cell> serial = List.of(new Cell.Text("10"));
    assertThat(damage.rows())
        .containsExactly(
            new DamagedRow(
                "post",
                "slug = 'news'",
                List.of("credit"),
                List.of(new Cell.Text("30")),
                List.of(
                    new DamagedRow.Serial("A, then A'", serial),
                    new DamagedRow.Serial("A', then A", serial))));
  }

  @Test
  void aChangeThatIsUndoneIsCalledLost() {
    Scenario scenario =
        posts()
            .request(LOAD, "UPDATE post SET title = 'old'")
            .request("UPDATE post SET title = 'new'");

    assertThat(worst(scenario).damage().sentence())
        .startsWith("A change of title is lost: post.title ends as 'old'");
  }

  @Test
  void aSerialOrderIsNotSaidToGoOnWhereTheRecordingStops() {
    Scenario scenario = posts().request(LOAD, "UPDATE post SET credit = 10").request(LOAD);

    assertThat(worst(scenario).damage().sentence())
        .contains("both accepted", "the second is refused")
        .doesNotContain("-30");
  }

  @Test
  void theWitnessOfARecountEndsWithTheWrongCountAndNamesTheAggregate() {
    Finding finding =
        worst(
            posts()
                .request(
                    "INSERT INTO reply (body) VALUES ('hi')",
                    "SELECT COUNT(*) FROM reply",
                    "UPDATE post SET replies = 1"));

    assertThat(finding.damage().sentence())
        .startsWith("post.replies ends as 1")
        .endsWith("leaves 2.");
    assertThat(finding.witness().steps())
        .map(Witness.Step::response)
        .filteredOn(Response.Rows.class::isInstance)
        .flatMap(response -> ((Response.Rows) response).columns())
        .containsOnly("COUNT(*)");
  }

  @Test
  void aDuplicateShowsBothRowsAndThatEachSerialOrderLeavesOne() {
    Damage damage =
        worst(
                posts()
                    .request(
                        "SELECT id FROM reply WHERE body = 'hi'",
                        "INSERT INTO reply (body) VALUES ('hi')"))
            .damage();

    assertThat(damage.sentence()).startsWith("A row of reply is stored twice");
    assertThat(damage.rows())
        .hasSize(2)
        .allSatisfy(
            row -> {
              assertThat(row.raced()).startsWith(new Cell.Text("hi"));
              assertThat(row.serial()).filteredOn(order -> order.cells() == null).hasSize(1);
            });
  }
}
