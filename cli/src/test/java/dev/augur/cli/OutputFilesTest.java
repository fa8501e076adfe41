package dev.augur.cli;

import static dev.augur.cli.Invocation.augur;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.augur.cli.text.WholeFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Augur replaces only files that it made, and only whole. */
class OutputFilesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          package.json | {"name": "shop", "about": {"format": "augur-report"}}
          trace.json | {"format": "augur-trace", "version": 1}
          baseline.json | {"format": "augur-baseline", "version": 1}
          pom.xml | <?xml version="1.0"?><project><name>augur</name></project>
          tests.xml | <?xml version="1.0"?><testsuite name="shop">
          index.html | <!DOCTYPE html><title>Shop</title>
          other.sarif | {"$schema": "x", "runs": [{"tool": {"driver": {"name": "Lint"}}}]}
          notes.txt | No race is ever easy to find.
          """)
  void aStrangersFileStays(String name, String content) throws IOException {
    Path file = Files.writeString(folder.resolve(name), content);
    Invocation refused = augur("demo", "-o", file);
    assertThat(refused.err()).contains(name + ": exists and is not a report").hasLineCount(1);
    assertThat(refused.status()).isEqualTo(2);
    assertThat(file).hasContent(content);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--no-fixes",
        "--isolation=serializable",
        "--timeout=0",
        "--mode=strict --no-twins"
      })
  void aReportOfAnyFormatAndVerdictIsReplaced(String options) {
    List<Object> words = new ArrayList<>(List.of("demo"));
    words.addAll(List.of(options.split(" ")));
    for (String extension : List.of("txt", "json", "html", "sarif", "xml")) {
      words.add("--output=" + folder.resolve("report." + extension));
    }
    assertThat(augur(words.toArray()).status()).isZero();
    Invocation again = augur(words.toArray());
    assertThat(again.status()).as(again.err()).isZero();
    assertThat(folder.toFile().list()).hasSize(5);
  }

  @Test
  void anEmptyFileBehindALinkIsFilledAndKeepsItsPermissions() throws IOException {
    Path target = Files.createFile(folder.resolve("target"));
    Files.setPosixFilePermissions(target, PosixFilePermissions.fromString("rw-r-----"));
    Path link = Files.createSymbolicLink(folder.resolve("report.txt"), target);
    assertThat(augur("demo", "-o", link).status()).isZero();
    assertThat(link).isSymbolicLink();
    assertThat(target).content().startsWith("1 race found");
    assertThat(permissions(target)).isEqualTo("rw-r-----");
  }

  @Test
  void aFailureHalfWayLeavesTheOldFile() throws IOException {
    Path file = Files.writeString(folder.resolve("report.txt"), "old");
    WholeFile.Content failing =
        out -> {
          out.write("new".repeat(10_000));
          throw new IOException("no space left");
        };
    assertThatThrownBy(() -> WholeFile.write(file, WholeFile.Readers.USUAL, failing))
        .hasMessageEndingWith("report.txt: no space left");
    assertThat(file).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("report.txt");
  }

  @Test
  void exportsArePrivateAndReplaceOnlyExports() throws IOException {
    assertThat(augur("demo", "--export", folder).status()).isZero();
    assertThat(augur("demo", "--export", folder).status()).isZero();
    assertThat(folder.toFile().list()).isNotEmpty();
    for (String name : folder.toFile().list()) {
      Path file = folder.resolve(name);
      assertThat(permissions(file)).isEqualTo("rw-------");
      Files.writeString(file, "mine");
      assertThat(augur("demo", "--export", folder).err()).contains(name + ": exists and is not");
      assertThat(file).hasContent("mine");
      Files.delete(file);
    }
  }

  private static String permissions(Path file) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
  }
}
