package dev.augur.cli.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.augur.cli.policy.Baseline.Section;
import dev.augur.trace.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BaselineFileTest {
  /** Files like this are in users' repositories. Never change it; add one for a new version. */
  private static final String VERSION_1 =
      """
      {
        "format": "augur-baseline",
        "version": 1,
        "ignore": [
          "table:sessions"
        ],
        "findings": [
          {
            "fingerprint": "aa",
            "about": "Lost update on account.balance",
            "note": "until the ledger ships"
          }
        ],
        "hazards": [],
        "unmodelled": [
          {
            "fingerprint": "bb",
            "about": "CALL settle(?)"
          }
        ]
      }
      """;

  @TempDir Path folder;

  private Path file(String content) throws IOException {
    return Files.writeString(folder.resolve("baseline.json"), content);
  }

  @Test
  void versionOneIsReadWholeAndWrittenAsVersionTwo() throws IOException {
    Path file = file("\uFEFF" + VERSION_1.replace("\n", "\r\n"));
    Baseline baseline = BaselineFile.read(file);
    assertThat(baseline.holds(Section.FINDINGS, "aa")).isTrue();
    assertThat(baseline.holds(Section.FINDINGS, "bb")).isFalse();
    BaselineFile.write(baseline, file);
    assertThat(Files.readString(file)).isEqualTo(VERSION_1.replace(": 1,", ": 2,"));
    assertThat(folder.toFile().list()).containsExactly("baseline.json");
  }

  @Test
  void readsWhatOtherToolsMakeOfIt() throws IOException {
    String rewritten = VERSION_1.replace(": 1,", ": 1.0,").replace("\"CALL settle(?)\"", "null");
    assertThat(BaselineFile.read(file(rewritten)).holds(Section.UNMODELLED, "bb")).isTrue();
  }

  @Test
  void anUpdateKeepsNotesAndRules() throws IOException {
    Baseline.Key key = new Baseline.Key(Section.FINDINGS, "aa");
    Baseline next =
        BaselineFile.read(file(VERSION_1))
            .updated(List.of(new Baseline.Occurrence(key, List.of(), "New words")), true);
    assertThat(next.entries())
        .containsOnly(Map.entry(key, new Baseline.Remarks("New words", "until the ledger ships")));
    assertThat(next.rules()).containsExactly(IgnoreRule.parse("table:sessions"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "version": 1 | "more": {}, "version": 3 | this one has 3
          augur-baseline | augur-trace | not an Augur baseline
          "hazards" | "hazard" | unknown key "hazard"
          "hazards" | "findings" | Duplicate field
          "hazards": [] | "hazards": {} | must be a list
          "hazards": [] | "hazards": [1] | line 14 is not an object
          "hazards": [] | "hazards": [{}] | has no fingerprint
          "note" | "notes" | unknown key "notes"
          table:sessions | sessions | is no ignore rule
          "hazards": [], | <<<<<<< HEAD | not valid JSON at line 14
          """)
  void namesWhatIsWrong(String from, String to, String problem) throws IOException {
    Path file = file(VERSION_1.replace(from, to));
    assertThatThrownBy(() -> BaselineFile.read(file))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith(file + ": ")
        .hasMessageContaining(problem);
  }
}
