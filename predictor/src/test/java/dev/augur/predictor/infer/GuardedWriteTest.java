package dev.augur.predictor.infer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.engine.store.Outcome;
import dev.augur.engine.store.Store;
import dev.augur.predictor.Scenario;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.unit.Unit;
import java.util.List;
import org.junit.jupiter.api.Test;

class GuardedWriteTest {
  private static boolean isGuard(String condition, String otherWork) {
    List<Unit> units =
        Scenario.schema(
                """
                CREATE TABLE voucher (id INT PRIMARY KEY, tenant INT, used INT, version INT);
                INSERT INTO voucher VALUES (1, 4, 0, 1), (2, 4, 0, 1)""")
            .transaction("DELETE FROM voucher WHERE id = 1 AND " + condition)
            .transaction(otherWork)
            .units()
            .all();
    Step delete = units.get(0).firstOnTables();
    Outcome missed =
        new Store(units.get(1).before()).open(units.get(0).settings()).execute(delete.call());
    return new Inference(false, units).guardMisses(units.get(0), delete, missed);
  }

  @Test
  void aConditionGuardsOnlyIfItsColumnChanges() {
    String save = "UPDATE voucher SET tenant = 4, used = 1 WHERE id = 2";
    assertThat(isGuard("used = 0", save)).isTrue();
    assertThat(isGuard("tenant = 4", save)).isFalse();
  }

  @Test
  void aVersionGuardsAlthoughTheRecordingNeverRaisedIt() {
    assertThat(isGuard("version = 1", "SELECT id FROM voucher")).isTrue();
  }
}
