package dev.augur.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.predictor.Options;
import dev.augur.predictor.Predictor;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Prediction;
import dev.augur.predictor.window.Level;
import dev.augur.trace.Trace;
import dev.augur.trace.file.TraceFiles;
import java.io.IOException;
import java.io.InputStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Recordings of the four models, made by {@code benchmarks/run record NAME NAME.json.gz --units 8}.
 */
class KeptRecordingsTest {
  static Stream<Arguments> expectations() {
    return Stream.of(
        expect(
            "smallbank",
            Level.REPEATABLE_READ,
            "LOST_UPDATE checking.balance",
            "LOST_UPDATE savings.balance"),
        expect(
            "smallbank",
            Level.CAUSAL,
            "LOST_UPDATE checking.balance",
            "LOST_UPDATE savings.balance"),
        expect("smallbank", Level.SERIALIZABLE),
        expect("voter", Level.REPEATABLE_READ, "PHANTOM votes.phone"),
        expect("voter", Level.CAUSAL, "PHANTOM votes.phone"),
        expect("voter", Level.SERIALIZABLE),
        expect(
            "tpcc",
            Level.REPEATABLE_READ,
            "LOST_UPDATE customer.balance",
            "NON_REPEATABLE_READ new_order.district new_order.id",
            "READ_SKEW new_order.district new_order.id orders.district orders.id"),
        expect("tpcc", Level.SERIALIZABLE),
        expect(
            "wikipedia",
            Level.REPEATABLE_READ,
            "PHANTOM pages.latest",
            "LOST_UPDATE pages.latest",
            "LOST_UPDATE watchlist.notified"),
        expect("wikipedia", Level.SERIALIZABLE));
  }

  private static Arguments expect(String name, Level level, String... findings) {
    return Arguments.of(name, level, findings);
  }

  /** A portable level gets the paper's analysis, and InnoDB's get the default one. */
  @ParameterizedTest
  @MethodSource("expectations")
  void giveTheExpectedFindings(String name, Level level, String[] expected) throws IOException {
    Options options =
        Options.defaults().withLevel(level).withLiteral(level.isPortable()).withFixes(false);

    Prediction prediction = Predictor.predict(read(name + ".json.gz"), options);

    assertThat(prediction.incomplete()).isEmpty();
    assertThat(prediction.statements().modelled()).isEqualTo(prediction.statements().total());
    assertThat(prediction.findings().stream().map(KeptRecordingsTest::describe).distinct())
        .containsExactlyInAnyOrder(expected);
  }

  static String describe(Finding finding) {
    return finding.anomaly().name() + " " + String.join(" ", finding.site().columns());
  }

  private static Trace read(String file) throws IOException {
    try (InputStream input = KeptRecordingsTest.class.getResourceAsStream(file)) {
      return TraceFiles.read(input, file);
    }
  }
}
