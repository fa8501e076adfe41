package dev.augur.cli;

import static dev.augur.cli.Invocation.augur;
import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.api.Races;
import dev.augur.api.Recording;
import dev.augur.cli.saved.SavedReport;
import dev.augur.predictor.Options;
import dev.augur.testkit.TestDatabase;
import dev.augur.testkit.TestServer;
import dev.augur.trace.file.TraceFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A JSON report of a program full of credentials, and the commands that start from it. */
class SavedReportTest {
  private static final List<String> SECRETS =
      List.of("Zq8xK3vN", "first-login", "second-login", "Bx7binary", "42783762696e617279");
  private static final Program PROGRAM =
      Program.of(
          """
          CREATE TABLE member (id INT PRIMARY KEY, password_hash VARCHAR(60), salt VARBINARY(20), coins INT);
          CREATE TABLE meta (id INT PRIMARY KEY, meta_key VARCHAR(40), meta_value TEXT, uses INT);
          INSERT INTO member VALUES (1, '$2b$12$Zq8xK3vN', 'Bx7binary', 100), (2, NULL, NULL, 31337);
          INSERT INTO meta VALUES (5, 'session_tokens', 'a long list of sessions, with the first-login', 40)""",
          "BEGIN; SELECT password_hash AS c1, salt, coins FROM member WHERE id = 1 AND password_hash = '$2b$12$Zq8xK3vN';"
              + " UPDATE member SET coins = 70 WHERE id = 1; COMMIT",
          "SELECT meta_value, uses FROM meta WHERE id = 5; UPDATE meta SET uses = 41, meta_value ="
              + " 'a long list of sessions, with the first-login and the second-login' WHERE id = 5");

  @TempDir static Path shared;
  @TempDir Path folder;
  private static Path trace;
  private static Path saved;

  @BeforeAll
  static void recordAndPredict() throws SQLException {
    trace = shared.resolve("trace.json");
    saved = shared.resolve("saved.json");
    TestServer server = TestServer.shared();
    try (TestDatabase database =
            server.createDatabase(PROGRAM.migrations().toArray(String[]::new));
        Recording recording =
            Recording.start(database.jdbcUrl("mariadb"), server.user(), server.password())) {
      PROGRAM.run(recording.jdbcUrl());
      recording.save(trace);
    }
    assertThat(augur("predict", trace, "-o", saved).fingerprints()).hasSize(2);
  }

  @ParameterizedTest
  @EnumSource(Format.class)
  void aSavedAnalysisGivesTheSameReportAndNoSecret(Format format) {
    Invocation direct = augur("predict", trace, "--verbose", "--format", format);
    assertThat(direct.out()).contains("secret-1").doesNotContain(SECRETS);
    assertThat(augur("report", saved, "--verbose", "--format", format)).isEqualTo(direct);
  }

  @Test
  void whatIsSavedHoldsNoSecretAndNoStartingRowEvenIfSecretsWereShown() {
    Path shown = folder.resolve("shown.json");
    augur("predict", trace, "--show-secrets", "-o", shown);
    assertThat(shown).content().contains("Zq8xK3vN", "second-login");
    assertThat(SavedReport.read(shown).toString())
        .contains("coins")
        .doesNotContain(SECRETS)
        .doesNotContain("Text[text=31337]");
    assertThat(augur("report", saved, "--show-secrets", "-v").out()).contains("Zq8xK3vN");
  }

  @Test
  void theJavaApiMasksToo() {
    assertThat(Races.in(TraceFiles.read(trace), Options.defaults()).toString())
        .contains("<secret-1>")
        .doesNotContain(SECRETS);
  }

  @Test
  void itKeepsItsPolicyUntilAnOptionChangesThat() {
    List<String> both = augur("report", saved).fingerprints();
    assertThat(augur("report", saved, "--only", both.get(1)).fingerprints())
        .containsExactly(both.get(1));
    assertThat(augur("report", saved, "--ignore", "table:meta").fingerprints()).hasSize(1);
    Path lenient = folder.resolve("lenient.json");
    assertThat(augur("report", saved, "--fail-on", "none", "-o", lenient).status()).isZero();
    assertThat(augur("report", lenient).status()).isZero();
    assertThat(augur("report", lenient, "--fail-on", "high").status()).isEqualTo(1);

    String baseline = "--baseline=" + folder.resolve("baseline.json");
    assertThat(augur("report", saved, baseline, "--update-baseline").status()).isZero();
    assertThat(augur("predict", trace, baseline).status()).isZero();
  }

  @Test
  void replayStartsFromItWithTheRealValues() throws IOException {
    Invocation replay = replay(saved);
    assertThat(replay.out())
        .as(replay.err())
        .contains("The server confirmed 2 of 2.")
        .doesNotContain(SECRETS);
    assertThat(replay(saved, "--isolation=serializable").err())
        .contains("--isolation cannot change a saved analysis");
  }

  @Test
  void itsTraceMayMoveWithItButNotChange() throws IOException {
    Path original = Files.copy(trace, folder.resolve("run.json"));
    Path moved = Files.createDirectory(folder.resolve("artifacts"));
    Path report = moved.resolve("report.json");
    augur("predict", original, "-o", report);
    Files.delete(original);
    assertThat(augur("report", report).status()).isEqualTo(1);
    assertThat(replay(report).err()).contains("needs its trace, " + original).hasLineCount(1);

    Files.writeString(moved.resolve("run.json"), Files.readString(trace).replace("31337", "31338"));
    assertThat(replay(report).err()).contains("is not the recording that").hasLineCount(1);

    Files.writeString(moved.resolve("run.json"), Files.readString(trace));
    assertThat(augur("report", report, "--export", moved).err()).contains("exported 2 races");
  }

  private Invocation replay(Path report, String... options) throws IOException {
    TestServer server = TestServer.shared();
    Path password = Files.writeString(folder.resolve("password"), server.password());
    List<Object> words = new ArrayList<>(List.of("replay", report, "--password-file", password));
    words.addAll(List.of("--upstream", server.address(), "--user", server.user()));
    words.addAll(List.of(options));
    return augur(words.toArray());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          augur-report | augur-trace | not a JSON report
          "saved" | "dropped" | holds no analysis that this Augur can read
          "saved": " | "saved": "0 | holds no analysis that this Augur can read
          (:H4sI.{40}).{8} | $1AAAAAAAA | is damaged
          (?s)"findings".* | "findings": [ | not valid JSON at line
          """)
  void aDamagedReportIsRefusedInOneLine(String from, String to, String problem) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("report.json"), Files.readString(saved).replaceFirst(from, to));
    Invocation refused = augur("report", file);
    assertThat(refused.err()).contains(problem).hasLineCount(1);
    assertThat(refused.status()).isEqualTo(2);
  }
}
