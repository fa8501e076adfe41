package dev.augur.proxy;

import dev.augur.proxy.http.FrontOptions;
import dev.augur.proxy.snapshot.Selection;
import dev.augur.proxy.snapshot.SnapshotProgress;
import dev.augur.trace.file.TraceFiles;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What to record, and where.
 *
 * @param listen port 0 asks for any free port
 * @param notices hears, once each, of what the user should know while the recorder runs
 * @param front the application whose HTTP requests to record too, if any
 */
public record RecorderOptions(
    Upstream upstream,
    Selection selection,
    Path output,
    boolean overwrite,
    InetSocketAddress listen,
    Certificate certificate,
    Consumer<String> notices,
    SnapshotProgress progress,
    @Nullable FrontOptions front) {
  /** Half of what a trace may hold, which leaves the other half for events. */
  public static final long SNAPSHOT_LIMIT = TraceFiles.MAXIMUM_BYTES / 2;

  /** PEM files with which the proxy proves itself to clients. Without them it generates its own. */
  public record Certificate(@Nullable Path chain, @Nullable Path key) {
    public static final Certificate GENERATED = new Certificate(null, null);
  }

  /** Without an HTTP front. */
  public RecorderOptions(
      Upstream upstream,
      Selection selection,
      Path output,
      boolean overwrite,
      InetSocketAddress listen,
      Certificate certificate,
      Consumer<String> notices,
      SnapshotProgress progress) {
    this(upstream, selection, output, overwrite, listen, certificate, notices, progress, null);
  }

  /** Records the databases quietly, on a free loopback port. */
  public static RecorderOptions of(
      String host, int port, String user, String password, Path output, String... databases) {
    return new RecorderOptions(
        new Upstream(host, port, user, password, null, false),
        new Selection(List.of(databases), List.of(), SNAPSHOT_LIMIT),
        output,
        false,
        new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
        Certificate.GENERATED,
        notice -> {},
        (done, total) -> {});
  }

  public RecorderOptions withFront(FrontOptions other) {
    return new RecorderOptions(
        upstream, selection, output, overwrite, listen, certificate, notices, progress, other);
  }
}
