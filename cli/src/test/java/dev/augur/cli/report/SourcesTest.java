package dev.augur.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.cli.Format;
import dev.augur.cli.policy.Policy;
import dev.augur.predictor.result.Rank;
import dev.augur.trace.Event;
import dev.augur.trace.Frame;
import dev.augur.trace.Response;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class SourcesTest {
  @TempDir Path folder;
  private ProjectFolder project;

  @BeforeEach
  void writeAProject() throws IOException {
    project = new ProjectFolder(folder.resolve("shop"));
    String lines =
        IntStream.rangeClosed(1, 30)
            .mapToObj(line -> "\tline_" + line + ";")
            .collect(Collectors.joining("\r\n"));
    for (String name :
        new String[] {
          "shop/app/bank.rb",
          "shop/.env",
          "shop/.git/hook.rb",
          "shop/database.yml",
          "shop-2/other.rb"
        }) {
      Files.createDirectories(folder.resolve(name).getParent());
      Files.writeString(folder.resolve(name), lines);
    }
    Files.createSymbolicLink(folder.resolve("shop/link.rb"), folder.resolve("shop-2/other.rb"));
    Files.createSymbolicLink(folder.resolve("shop/settings.rb"), folder.resolve("shop/.env"));
  }

  private Report report() {
    Report report =
        Samples.report(Policy.DEFAULT, Samples.found(Samples.lostUpdate("aa", Rank.HIGH)));
    return report.withSources(Sources.NONE.completedFor(report, project));
  }

  @ParameterizedTest
  @EnumSource(value = Format.class, names = "SARIF", mode = EnumSource.Mode.EXCLUDE)
  void showsAFewLinesAroundEachConflictingStatement(Format format) {
    assertThat(format.render(report(), ReportView.PLAIN))
        .contains("app/bank.rb", "line_10;", "line_12;", "line_14;", "line_22;")
        .doesNotContain("line_9;", "line_17;");
  }

  @ParameterizedTest
  @CsvSource({
    "SELECT * FROM a, SELECT * FROM b, true",
    "SELECT * FROM shop.a, UPDATE a SET n = 1, true",
    "SELECT * FROM a WHERE id = 1, SELECT n FROM shop.a, false",
    "INSERT IGNORE INTO a VALUES (1), UPDATE IGNORE a SET n = 1, false",
    "SELECT * FROM a, COMMIT, false"
  })
  void aLineThatDoesOtherWorkForAnotherCallerIsAHelper(String one, String other, boolean isHelper) {
    Frame inner = new Frame("app/db.rb", 3, "query");
    Frame caller = new Frame("app/bank.rb", 12, "");
    List<Event> events =
        List.of(sent(one, inner, caller), sent(other, inner, new Frame("app/bank.rb", 20, "")));
    assertThat(HelperFrames.shortened(events).get(List.of(inner, caller)))
        .isEqualTo(isHelper ? List.of(caller) : null);
    assertThat(
            HelperFrames.shortened(List.of(sent(one, inner, caller), sent(other, inner, caller))))
        .isEmpty();
  }

  private static Event sent(String sql, Frame... frames) {
    return new Event.Statement(
        1, 0, 0, sql, List.of(), new Response.Count(1, 0), null, 0, List.of(frames));
  }

  @Test
  void sarifPutsTheResultOnTheStaleReadAndRelatesTheWrites() {
    assertThat(Format.SARIF.render(report(), ReportView.PLAIN).replaceAll("\\s", ""))
        .contains(
            "\"locations\":[{\"physicalLocation\":{\"artifactLocation\":{\"uri\":\"app/bank.rb\"},\"region\":{\"startLine\":12}},\"logical",
            "\"region\":{\"startLine\":20}},\"id\":1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "app/bank.rb",
        "/app/bank.rb",
        "./app/bank.rb",
        "app\\bank.rb",
        "~/shop/app/bank.rb"
      })
  void aPathIsRelativeToTheProject(String spelling) {
    String path = spelling.replace("~", folder.toString());
    assertThat(project.relative(path)).isEqualTo("app/bank.rb");
    assertThat(project.around(new Frame(path, 1, ""))).containsOnlyKeys(1, 2, 3);
    assertThat(project.around(new Frame(path, 31, ""))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "../shop-2/other.rb",
        "~/shop-2/other.rb",
        "link.rb",
        "settings.rb",
        ".env",
        ".git/hook.rb",
        "database.yml",
        "app",
        "missing.rb",
        "nul\0.rb"
      })
  void nothingButTheProjectsSourceIsRead(String path) {
    assertThat(project.around(new Frame(path.replace("~", folder.toString()), 2, ""))).isEmpty();
  }
}
