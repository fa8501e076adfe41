package dev.augur.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import com.zaxxer.hikari.HikariDataSource;
import dev.augur.testkit.TestDatabase;
import dev.augur.testkit.TestServer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.testkit.engine.EngineExecutionResults;
import org.junit.platform.testkit.engine.EngineTestKit;

class RecordedSuiteIT {
  private static RecordedSuite suite;
  private static HikariDataSource pool;
  private static boolean locks;

  @ParameterizedTest
  @ValueSource(strings = {"mariadb", "mysql"})
  void aRaceInAnyClassFailsTheRunOnceAtItsEnd(String driver) {
    assertThat(failures(driver, false))
        .singleElement()
        .asString()
        .contains("AssertionError", "Lost update on jar.coins");
  }

  @Test
  void theFixedCodePassesAlthoughItsSetUpWouldRace() {
    assertThat(failures("mariadb", true)).isEmpty();
  }

  private static List<Throwable> failures(String driver, boolean locking) {
    TestServer server = TestServer.shared();
    try (TestDatabase database = server.createDatabase(Jar.SCHEMA)) {
      List<String> analyses = new ArrayList<>();
      locks = locking;
      suite =
          RecordedSuite.of(database.jdbcUrl(driver), server.user(), server.password())
              .judgedBy(
                  races -> {
                    analyses.add(races.toString());
                    races.assertNone();
                  });
      try (HikariDataSource shared = Pools.to(suite.jdbcUrl())) {
        pool = shared;
        EngineExecutionResults results =
            EngineTestKit.engine("junit-jupiter")
                .selectors(selectClass(Taking.class), selectClass(TakingSafely.class))
                .execute();
        results.testEvents().assertStatistics(tests -> tests.succeeded(2));
        assertThat(analyses).hasSize(1);
        return results
            .containerEvents()
            .failed()
            .map(event -> event.getRequiredPayload(TestExecutionResult.class))
            .map(result -> result.getThrowable().orElseThrow())
            .map(failure -> failure.getCause() == null ? failure : failure.getCause())
            .toList();
      }
    }
  }

  static class Taking {
    @RegisterExtension final RecordedSuite recorded = suite;

    @BeforeEach
    void fillTheJar() throws SQLException {
      new Jar(pool, false).take(-50);
    }

    @Test
    void takes() throws SQLException {
      new Jar(pool, locks).take(30);
    }
  }

  static class TakingSafely {
    @RegisterExtension final RecordedSuite recorded = suite;

    @Test
    void takes() throws SQLException {
      new Jar(pool, true).take(10);
    }
  }
}
