package dev.augur.trace.file;

import dev.augur.trace.Database;
import dev.augur.trace.Event;
import dev.augur.trace.InputException;
import dev.augur.trace.Trace;
import dev.augur.trace.WebRequest;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads and writes whole traces. Every failure is an {@link InputException}. */
public final class TraceFiles {
  /** The most JSON that a trace may hold, counted after decompression. */
  public static final long MAXIMUM_BYTES = 2L << 30;

  private TraceFiles() {}

  /** Reads a plain or gzipped trace. */
  public static Trace read(Path path) {
    try (InputStream input = Files.newInputStream(path)) {
      if (Files.size(path) > MAXIMUM_BYTES) {
        throw new IOException(TraceInput.TOO_LARGE);
      }
      return read(input, path.toString());
    } catch (IOException failure) {
      throw new InputException(path + ": " + cause(failure), failure);
    }
  }

  /** Reads a plain or gzipped trace, which error messages call {@code name}. */
  public static Trace read(InputStream input, String name) {
    try (TraceInput json = TraceInput.open(input, MAXIMUM_BYTES)) {
      return TraceReader.read(json);
    } catch (IOException failure) {
      throw new InputException(name + ": " + cause(failure), failure);
    } catch (OutOfMemoryError exhausted) {
      throw new InputException(
          name
              + ": too large for Java's heap of "
              + (Runtime.getRuntime().maxMemory() >> 20)
              + " MB; raise it with -Xmx",
          exhausted);
    }
  }

  /** Writes a trace to a file that must not exist yet. A name that ends in .gz is compressed. */
  public static void write(Trace trace, Path path) {
    write(trace, path, false);
  }

  /** Writes a trace. The file appears whole or not at all. */
  public static void write(Trace trace, Path path, boolean overwrite) {
    try (Draft draft = Draft.create(path, overwrite)) {
      try (TraceWriter writer = new TraceWriter(draft.output(), trace.server())) {
        for (Database database : trace.databases()) {
          writer.database(database);
        }
        for (Event event : trace.events()) {
          writer.event(event);
        }
        for (WebRequest request : trace.requests()) {
          writer.request(request);
        }
        writer.finish(trace.finished());
      }
      draft.publish();
    } catch (IOException failure) {
      throw new InputException(path + ": " + cause(failure), failure);
    }
  }

  /** Why a file operation failed, in words that can follow the file's name. */
  public static String cause(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (failure instanceof FileAlreadyExistsException) {
      return "already exists; choose another name, or give --force to overwrite it";
    }
    String reason =
        failure instanceof FileSystemException system ? system.getReason() : failure.getMessage();
    return reason == null ? failure.toString() : reason;
  }
}
