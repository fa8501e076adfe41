package dev.augur.predictor.unit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.engine.store.Result;
import dev.augur.engine.store.Session;
import dev.augur.engine.store.Store;
import dev.augur.predictor.Scenario;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.result.Incompleteness;
import java.util.List;

/** The schema and statements that the tests of the rules share. */
final class Shop {
  static final String READ = "SELECT stock FROM products WHERE id = 1";
  static final String WRITE = "UPDATE products SET stock = 4 WHERE id = 1";
  static final String ORDER = "INSERT INTO orders (product_id) VALUES (1)";

  private Shop() {}

  static Scenario shop() {
    return Scenario.schema(
        """
        CREATE TABLE products (id INT AUTO_INCREMENT PRIMARY KEY, stock INT);
        CREATE TABLE orders (id INT AUTO_INCREMENT PRIMARY KEY, product_id INT, token VARCHAR(40) UNIQUE);
        CREATE TABLE countries (id INT PRIMARY KEY);
        INSERT INTO products VALUES (1, 5)""");
  }

  /** Each unit's statements, without their trailing comments. */
  static List<List<String>> scripts(Units units) {
    return units.all().stream()
        .map(
            unit ->
                unit.steps().stream()
                    .map(step -> step.statement().sql().split(" /\\*", 2)[0])
                    .toList())
        .toList();
  }

  static List<Unit.Kind> kinds(Units units) {
    return units.all().stream().map(Unit::kind).toList();
  }

  static List<Incompleteness.Cause> causes(Units units) {
    return units.incomplete().stream().map(Incompleteness::cause).toList();
  }

  /** Checks what every unit promises: alone, from its own start, it gives its recorded results. */
  static Units runnable(Units units) {
    for (Unit unit : units.all()) {
      Session session = new Store(unit.before()).open(unit.settings());
      for (Step step : unit.steps()) {
        Result result = session.execute(step.call()).result();
        assertThat(result.sameAs(step.outcome().result())).as("%s gave %s", step, result).isTrue();
      }
      assertThat(session.inTransaction()).isFalse();
      assertThat(session.namedLocks()).isEmpty();
    }
    return units;
  }
}
