package dev.augur.cli.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.augur.trace.InputException;
import dev.augur.trace.file.TraceFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.function.Predicate;

/** Writes a text file whole or not at all, and tells whether an existing one may be replaced. */
public final class WholeFile {
  private static final int HEAD = 4096;

  private WholeFile() {}

  /** Writes the text. */
  public interface Content {
    void writeTo(Writer out) throws IOException;
  }

  /** Who may read the file. */
  public enum Readers {
    /** Whoever may read the file that it replaces, or any new file. */
    USUAL,
    OWNER
  }

  /**
   * Refuses a file that holds something else than {@code what}. An empty file or a device has
   * nothing to lose.
   *
   * @param isOurs is given the file's first bytes, a character for each
   */
  public static void requireReplaceable(Path file, String what, Predicate<String> isOurs) {
    if (!Files.isRegularFile(file)) {
      return;
    }
    try (InputStream in = Files.newInputStream(file)) {
      String head = new String(in.readNBytes(HEAD), ISO_8859_1);
      if (!head.isEmpty() && !isOurs.test(head)) {
        throw new InputException(
            file + ": exists and is not " + what + "; remove it, or choose another name");
      }
    } catch (IOException failure) {
      throw new InputException(file + ": " + TraceFiles.cause(failure), failure);
    }
  }

  /** A link stays, and its target is replaced. A device or a pipe is written to. */
  public static void write(Path file, Readers readers, Content content) {
    try {
      if (Files.exists(file) && !Files.isRegularFile(file)) {
        fill(file, content);
      } else {
        replace(Files.exists(file) ? file.toRealPath() : file.toAbsolutePath(), readers, content);
      }
    } catch (IOException failure) {
      throw new InputException(file + ": " + TraceFiles.cause(failure), failure);
    }
  }

  private static void replace(Path target, Readers readers, Content content) throws IOException {
    // A temporary file is its owner's alone, and any other new file follows the umask.
    Path draft =
        readers == Readers.OWNER
            ? Files.createTempFile(target.getParent(), ".augur-", ".part")
            : Files.createFile(target.resolveSibling(".augur-" + System.nanoTime() + ".part"));
    try {
      PosixFileAttributeView posix =
          Files.getFileAttributeView(draft, PosixFileAttributeView.class);
      if (readers == Readers.USUAL && posix != null && Files.exists(target)) {
        posix.setPermissions(Files.getPosixFilePermissions(target));
      }
      fill(draft, content);
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private static void fill(Path file, Content content) throws IOException {
    try (Writer out = Files.newBufferedWriter(file, StandardOpenOption.WRITE)) {
      content.writeTo(out);
    }
  }
}
