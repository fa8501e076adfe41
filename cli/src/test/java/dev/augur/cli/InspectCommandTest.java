package dev.augur.cli;

import static dev.augur.cli.Invocation.augur;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InspectCommandTest {
  @Test
  void saysWhatBecameOfEachUnit(@TempDir Path folder) throws IOException {
    Path trace = folder.resolve("bank.json");
    try (InputStream bundled = DemoCommand.class.getResourceAsStream("bank.json")) {
      Files.copy(bundled, trace);
    }
    assertThat(augur("inspect", trace).out()).containsPattern("connection 2.* — searched");
    assertThat(augur("inspect", trace, "--format", "json").out())
        .contains("\"standing\": \"searched\"");
    assertThat(augur("inspect", trace, "--no-search").out()).doesNotContain("searched");
  }
}
