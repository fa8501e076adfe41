package dev.augur.engine.value;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.trace.Cell;
import org.junit.jupiter.api.Test;

class ServerMadeTest {
  private final ServerMade now =
      new ServerMade(Temporals.dateTime(Value.of("2024-05-06 23:59:59")));

  @Test
  void passesThroughAColumnThatKeepsItAndShowsWhatIsLearned() {
    assertThat(SqlType.dateTime(0).assign(now, Dialect.MYSQL)).isSameAs(now);
    now.learn(SqlType.dateTime(0).fromCell(new Cell.Text("2024-05-07 00:00:01")));
    assertThat(SqlType.dateTime(0).toCell(now)).isEqualTo(new Cell.Text("2024-05-07 00:00:01"));
  }

  @Test
  void aColumnThatChangesItGetsOneDerivedValueThatFollowsIt() {
    Value day = SqlType.DATE.assign(now, Dialect.MYSQL);
    assertThat(day.text()).isEqualTo("2024-05-06");
    now.learn(Temporals.dateTime(Value.of("2024-05-07 00:00:01")));
    assertThat(day.text()).isEqualTo("2024-05-07");
    assertThat(SqlType.DATE.assign(now, Dialect.MYSQL)).isSameAs(day);
  }
}
