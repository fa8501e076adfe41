package dev.augur.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.cli.Format;
import dev.augur.cli.policy.Policy;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Rank;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Loads the report in the headless Chromium that is on the PATH. */
class HtmlInBrowserTest {
  /** Frames the report, uses it as a reader would, and writes down what it saw. */
  private static final String READER =
      """
      <!DOCTYPE html><meta charset="utf-8"><pre></pre>
      <iframe id="light" src="report.html#f250" width="1200" height="800"></iframe>
      <iframe id="dark" src="report.html" width="400" style="color-scheme: dark"></iframe>
      <script>
      onload = () => {
        const note = (name, value) => document.querySelector("pre").append(`${name}=${value};`);
        const page = light.contentDocument;
        const visible = () => [...page.querySelectorAll(".card")].filter(card => card.offsetHeight);
        note("cards", visible().length);
        note("linked", page.getElementById("f250").open);
        note("arrows", page.querySelectorAll("#long svg path").length);
        note("marked", page.querySelector("#f250 .lanes mark").textContent);
        note("injected", page.querySelectorAll("main img, main script").length);
        note("shown", page.querySelector("#markup .lead").textContent.includes("<img src=x"));
        note("requests", light.contentWindow.performance.getEntriesByType("resource").length);
        for (const frame of [light, dark]) {
          const body = frame.contentDocument.body;
          note(frame.id, frame.contentWindow.getComputedStyle(body).backgroundColor);
          note(frame.id + "Fits", body.scrollWidth <= frame.contentWindow.innerWidth);
        }
        const filter = page.querySelector("input");
        filter.value = "Write skew ISSUES";
        filter.dispatchEvent(new Event("input"));
        note("filtered", visible().map(card => card.id));
      };
      </script>
      """;

  @TempDir Path folder;

  @Test
  void showsFiveHundredFindingsOfflineInLightAndDark() throws Exception {
    List<Finding> findings = new ArrayList<>();
    findings.add(
        Samples.lostUpdate(
            Samples.site("markup", List.of(Samples.MARKUP), List.of()), Rank.HIGH, Samples.MARKUP));
    findings.add(Samples.longRequests("long"));
    while (findings.size() < 500) {
      findings.add(Samples.lostUpdate("f" + findings.size(), Rank.LOW));
    }
    Report report = Samples.report(Policy.DEFAULT, Samples.found(findings.toArray(Finding[]::new)));
    Format.HTML.write(report, ReportView.PLAIN, folder.resolve("report.html"));

    assertThat(open(Files.writeString(folder.resolve("reader.html"), READER)))
        .contains(
            "cards=500;",
            "linked=true;",
            "arrows=3;",
            "marked=balance = 100;",
            "injected=0;",
            "shown=true;",
            "requests=0;",
            "light=rgb(246, 247, 249);lightFits=true;",
            "dark=rgb(17, 20, 26);darkFits=true;",
            "filtered=long;");
  }

  private String open(Path page) throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(
                "chromium",
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--allow-file-access-from-files",
                "--user-data-dir=" + folder.resolve("profile"),
                "--dump-dom",
                page.toUri().toString()));
    if (System.getProperty("user.name").equals("root")) {
      // Chromium refuses to start as root with its sandbox.
      command.add(1, "--no-sandbox");
    }
    Path dump = folder.resolve("dump.html");
    Process browser =
        new ProcessBuilder(command)
            .redirectOutput(dump.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      assertThat(browser.waitFor(3, TimeUnit.MINUTES)).isTrue();
    } finally {
      browser.destroyForcibly();
    }
    return Files.readString(dump);
  }
}
