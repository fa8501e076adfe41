package dev.augur.api;

import dev.augur.cli.text.JdbcUrl;
import dev.augur.predictor.Options;
import dev.augur.proxy.Recorder;
import dev.augur.proxy.RecorderOptions;
import dev.augur.trace.InputException;
import dev.augur.trace.Trace;
import dev.augur.trace.file.TraceFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Records what an application sends to {@link #jdbcUrl()}, and predicts its races.
 *
 * <pre>{@code
 * try (Recording recording = Recording.start(url, "root", password)) {
 *   new Bank(recording.jdbcUrl()).withdraw(1, 30);
 *   recording.predict().assertNone();
 * }
 * }</pre>
 */
public final class Recording implements AutoCloseable {
  private final Recorder recorder;
  private final Path file;
  private final String jdbcUrl;

  private Recording(Recorder recorder, Path file, String jdbcUrl) {
    this.recorder = recorder;
    this.file = file;
    this.jdbcUrl = jdbcUrl;
  }

  /**
   * Takes a snapshot of the URL's database, and then listens on a free loopback port.
   *
   * @param user Augur's own login, for the snapshot; the application's login is only relayed
   * @param moreDatabases others that the application uses
   * @throws InputException if the server cannot be reached or refuses the login
   */
  public static Recording start(
      String jdbcUrl, String user, String password, String... moreDatabases) {
    JdbcUrl url = JdbcUrl.parse(jdbcUrl);
    String[] databases =
        Stream.concat(Stream.of(url.database()), Stream.of(moreDatabases)).toArray(String[]::new);
    Path file = Path.of(System.getProperty("java.io.tmpdir"), "augur-" + UUID.randomUUID());
    Recorder recorder =
        Recorder.start(RecorderOptions.of(url.host(), url.port(), user, password, file, databases));
    return new Recording(recorder, file, url.through(recorder.address()));
  }

  /** The URL that was given, through the proxy. */
  public String jdbcUrl() {
    return jdbcUrl;
  }

  public int port() {
    return recorder.port();
  }

  /** Ends the recording, which closes the application's connections, and gives it. */
  public Trace trace() {
    recorder.close();
    return TraceFiles.read(file);
  }

  /** Ends the recording, and writes it to a file that must not exist yet. */
  public void save(Path path) {
    TraceFiles.write(trace(), path);
  }

  /** Ends the recording, and analyses it as {@code augur predict} would. */
  public Races predict() {
    return predict(Options.defaults());
  }

  public Races predict(Options options) {
    return Races.in(trace(), options);
  }

  /** Stops the proxy, and deletes the recording. */
  @Override
  public void close() {
    recorder.finish();
    try {
      Files.deleteIfExists(file);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
