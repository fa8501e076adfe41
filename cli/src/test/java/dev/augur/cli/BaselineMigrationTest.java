package dev.augur.cli;

import static dev.augur.cli.Invocation.augur;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Augur 0.1.0 wrote the trace and its baseline. Files like them are in users' repositories. */
class BaselineMigrationTest {
  private static final String LOST_UPDATE = "0f389ac074045769";

  @TempDir Path folder;
  private Path trace;
  private Path baseline;

  @BeforeEach
  void copyTheFiles() throws IOException {
    trace = copy("trace.json");
    baseline = copy("baseline.json");
  }

  private Path copy(String name) throws IOException {
    try (InputStream file = getClass().getResourceAsStream("/version-1/" + name)) {
      return Files.write(folder.resolve(name), file.readAllBytes());
    }
  }

  private Invocation predict(String option) {
    return augur("predict", trace, "--baseline", baseline, option);
  }

  @Test
  void itAcceptsItsRacesAndHazardsAndNoOthers() throws IOException {
    Invocation accepted = predict("--fail-on=low,hazards");
    assertThat(accepted.status()).as(accepted.out()).isZero();

    Files.writeString(baseline, Files.readString(baseline).replace(LOST_UPDATE, "0"));
    Invocation failing = predict("--no-fixes");
    assertThat(failing.out()).contains("account.balance").doesNotContain("coupon");
    assertThat(failing.status()).isEqualTo(1);
  }

  @Test
  void anUpdateMovesEachEntryWithItsNote() throws IOException {
    String noted = LOST_UPDATE + "\", \"note\": \"until the ledger ships";
    Files.writeString(baseline, Files.readString(baseline).replace(LOST_UPDATE, noted));
    assertThat(predict("--update-baseline").status()).isZero();
    assertThat(baseline)
        .content()
        .contains("\"version\": 2")
        .containsPattern("account.balance\",\\s*\"note\": \"until the ledger ships\"")
        .doesNotContain(LOST_UPDATE);
    assertThat(predict("--fail-on=low,hazards").status()).isZero();
    assertThat(predict("--update-baseline").err()).contains("0 added, 0 removed");
  }

  @Test
  void onlyShowsACauseWithItsVariants() {
    Invocation all = augur("predict", trace);
    assertThat(augur("predict", trace, "--only", all.fingerprints().get(0)).out())
        .contains("of the same cause")
        .doesNotContain("coupon");
  }

  @Test
  void onlyStillKnowsTheOldFingerprint() {
    assertThat(predict("--only=" + LOST_UPDATE).out())
        .contains("account.balance")
        .doesNotContain("coupon");
  }
}
