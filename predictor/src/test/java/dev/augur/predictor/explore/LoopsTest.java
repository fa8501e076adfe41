package dev.augur.predictor.explore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.predictor.Scenario;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LoopsTest {
  private static Scenario bins(int count) {
    return Scenario.schema(
        "CREATE TABLE bin (id INT PRIMARY KEY, n INT); INSERT INTO bin VALUES "
            + IntStream.rangeClosed(1, count)
                .mapToObj(id -> "(" + id + ", 100)")
                .collect(Collectors.joining(", ")));
  }

  private static String[] loop(int count, IntFunction<Stream<String>> body) {
    return IntStream.rangeClosed(1, count).boxed().flatMap(body::apply).toArray(String[]::new);
  }

  private static Stream<String> store(int id, int value) {
    return Stream.of(
        "SELECT n FROM bin WHERE id = " + id, "UPDATE bin SET n = " + value + " WHERE id = " + id);
  }

  private static Exploration twoBatches(int count) {
    return new Explored(
            bins(count)
                .request(loop(count, id -> store(id, 101)))
                .request(loop(count, id -> store(id, 102))))
        .exploration;
  }

  @Test
  void aLongerLoopHasNoMoreSchedules() {
    Exploration longer = twoBatches(200);
    assertThat(longer.violations()).isNotEmpty();
    assertThat(longer.schedules()).isEqualTo(twoBatches(20).schedules());
    assertThat(longer.dropped()).containsKey(Drop.LOOP_ITERATION);
    assertThat(longer.exhaustive()).isFalse();
  }

  @Test
  void theOneIterationThatSharesItsRowIsTried() {
    Scenario scenario =
        bins(60)
            .request(loop(60, id -> store(id, 101)))
            .request("UPDATE bin SET n = n + 5 WHERE id = 31");
    assertThat(new Explored(scenario).violations()).isNotEmpty();
  }

  @Test
  void aUnitPausesWhereverItMustWait() {
    Scenario scenario =
        bins(40)
            .transaction(loop(40, id -> Stream.of("UPDATE bin SET n = n + 1 WHERE id = " + id)))
            .transaction(
                loop(40, id -> Stream.of("UPDATE bin SET n = n - 1 WHERE id = " + (41 - id))));
    assertThat(new Explored(scenario).exploration.hazards()).isNotEmpty();
  }

  @Test
  void aShortLoopIsSearchedInFull() {
    Exploration exploration =
        new Explored(
                bins(3)
                    .request(loop(3, id -> Stream.of("UPDATE bin SET n = n + 1 WHERE id = " + id)))
                    .request(loop(3, id -> Stream.of("UPDATE bin SET n = n + 2 WHERE id = " + id))))
            .exploration;
    assertThat(exploration.exhaustive()).isTrue();
    assertThat(exploration.dropped()).isEmpty();
  }
}
