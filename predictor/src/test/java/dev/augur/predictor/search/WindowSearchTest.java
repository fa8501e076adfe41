package dev.augur.predictor.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.augur.predictor.Options;
import dev.augur.predictor.Scenario;
import dev.augur.predictor.conflict.Conflicts;
import dev.augur.predictor.explain.RaceFinder;
import dev.augur.predictor.infer.Inference;
import dev.augur.predictor.rerun.Rerun;
import dev.augur.predictor.result.Acceptance;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.unit.Units;
import dev.augur.predictor.window.Deadline;
import dev.augur.predictor.window.Mode;
import dev.augur.predictor.window.OutOfTime;
import dev.augur.predictor.window.Window;
import dev.augur.trace.Trace;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WindowSearchTest {
  private final Trace trace =
      Scenario.schema(
              "CREATE TABLE meter (id INT PRIMARY KEY, units INT);"
                  + " INSERT INTO meter VALUES (1, 100), (2, 200), (3, 300), (4, 400)")
          .request(raiseAllTo(7))
          .request(raiseAllTo(14))
          .trace();

  /** Time passes only by being looked at. */
  private final AtomicLong clock = new AtomicLong();

  private static String[] raiseAllTo(int rest) {
    return IntStream.rangeClosed(1, 4)
        .boxed()
        .flatMap(
            id ->
                Stream.of(
                    "SELECT units FROM meter WHERE id = " + id,
                    "UPDATE meter SET units = " + (100 * id + rest) + " WHERE id = " + id))
        .toArray(String[]::new);
  }

  private void search(long ticks, Tally tally) {
    Options options = Options.defaults();
    Units units = Units.of(Rerun.of(trace), options.units());
    Conflicts conflicts =
        new Conflicts(units.all(), options.level(), new Inference(false, units.all()));
    Bounds bounds =
        new Bounds(
            Mode.RELAXED,
            null,
            2,
            1,
            Bounds.Engine.EXPLORE,
            new Deadline(Duration.ofNanos(ticks), clock::incrementAndGet),
            new RaceFinder(trace, units, conflicts, Acceptance.NONE));
    new WindowSearch(conflicts, bounds)
        .search(
            new Window(units.all().get(0).before(), units.all()),
            new WindowSearch.Effort(0, true),
            tally);
  }

  @Test
  void onlyAWindowThatUsesManyRowsGetsFewerBranches() {
    WindowSearch.Effort effort = new WindowSearch.Effort(100_000, true);
    assertThat(effort.branchesFor(summing(20))).isEqualTo(100_000);
    assertThat(effort.branchesFor(summing(2_000))).isBetween(2_000L, 3_000L);
  }

  private static Window summing(int rows) {
    String values =
        IntStream.range(0, rows).mapToObj(id -> "(" + id + ")").collect(Collectors.joining(","));
    List<Unit> units =
        Scenario.schema(
                "CREATE TABLE meter (id INT PRIMARY KEY); INSERT INTO meter VALUES " + values)
            .transaction("SELECT SUM(id) FROM meter")
            .transaction("SELECT SUM(id) FROM meter")
            .units()
            .all();
    return new Window(units.get(0).before(), units);
  }

  @Test
  void aSearchThatRunsOutOfTimeSaysSoAndKeepsItsRaces() {
    search(Integer.MAX_VALUE, new Tally());
    long needed = clock.get();
    for (long ticks = needed / 2; ticks < needed - 1; ticks++) {
      long allowed = ticks;
      Tally tally = new Tally();
      assertThatThrownBy(() -> search(allowed, tally)).isInstanceOf(OutOfTime.class);
      assertThat(tally.races()).as("%d of %d ticks", ticks, needed).isNotEmpty();
    }
  }
}
