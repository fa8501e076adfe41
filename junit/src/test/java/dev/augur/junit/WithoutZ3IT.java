package dev.augur.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.augur.api.Recording;
import dev.augur.predictor.Options;
import dev.augur.predictor.result.Verdict;
import dev.augur.predictor.window.Level;
import dev.augur.testkit.TestDatabase;
import dev.augur.testkit.TestServer;
import dev.augur.trace.InputException;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class WithoutZ3IT {
  @Test
  void onlyWhatNeedsZ3IsRefused() throws SQLException {
    TestServer server = TestServer.shared();
    try (TestDatabase database = server.createDatabase(Jar.SCHEMA);
        Recording recording =
            Recording.start(database.jdbcUrl("mariadb"), server.user(), server.password())) {
      try (HikariDataSource pool = Pools.to(recording.jdbcUrl())) {
        for (int coins = 1; coins <= 5; coins++) {
          new Jar(pool, true).take(coins);
        }
      }

      assertThat(recording.predict().verdict()).isEqualTo(Verdict.CLEAN);
      assertThatThrownBy(() -> recording.predict(Options.defaults().withLevel(Level.CAUSAL)))
          .isInstanceOf(InputException.class)
          .hasMessageContaining("z3-turnkey");
    }
  }
}
