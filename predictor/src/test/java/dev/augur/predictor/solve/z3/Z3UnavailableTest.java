package dev.augur.predictor.solve.z3;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class Z3UnavailableTest {
  /** A class is initialised once, so the second try shows whether the cause is kept. */
  public static void main(String[] unused) {
    for (int attempt = 0; attempt < 2; attempt++) {
      try {
        new Prover().close();
      } catch (Z3Unavailable unavailable) {
        System.out.println(unavailable.getMessage());
      }
    }
  }

  @Test
  void everyAttemptNamesAFolderThatCannotBeWritten(@TempDir Path folder) throws IOException {
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Djava.io.tmpdir=" + folder.resolve("absent"),
                "-cp",
                System.getProperty("java.class.path"),
                Z3UnavailableTest.class.getName())
            .start();
    assertThat(new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8).lines())
        .hasSize(2)
        .allSatisfy(line -> assertThat(line).contains("absent", "java.io.tmpdir"));
  }

  @Test
  void aSystemThatIsTooOldIsToldWhatItLacks() {
    assertThat(Z3Unavailable.explain(new UnsatisfiedLinkError("version `GLIBC_2.34' not found")))
        .contains("GLIBC_2.34", "Debian 12");
  }
}
