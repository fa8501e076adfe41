package dev.augur.cli;

import static dev.augur.cli.text.Words.count;

import dev.augur.proxy.Recorder;
import dev.augur.proxy.Summary;
import dev.augur.proxy.snapshot.Selection;
import dev.augur.proxy.snapshot.Snapshot;
import dev.augur.trace.text.Printable;
import java.io.PrintWriter;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What {@code augur record} tells the user, on standard error. */
final class RecordingReport {
  private static final long PROGRESS_INTERVAL_NANOS = 500_000_000;
  private static final int BAR_WIDTH = 30;

  private final PrintWriter err;
  private final Path output;
  private final List<String> databases;
  private long nextProgress;
  private boolean barShown;

  private final boolean terminal = Terminal.isErr();

  RecordingReport(PrintWriter err, Path output, List<String> databases) {
    this.err = err;
    this.output = output;
    this.databases = databases;
  }

  void notice(String text) {
    say("augur: " + text);
  }

  /** A terminal gets a bar that is redrawn, and a log gets a line every five seconds. */
  synchronized void progress(long done, long estimate) {
    long now = System.nanoTime();
    if (done > 1 && now - nextProgress < 0) {
      return;
    }
    nextProgress = now + PROGRESS_INTERVAL_NANOS * (terminal ? 1 : 10);
    if (done > 1) {
      int filled = (int) (BAR_WIDTH * done / Math.max(done, estimate));
      String bar = "#".repeat(filled) + " ".repeat(BAR_WIDTH - filled);
      err.printf(
          Locale.ROOT,
          terminal ? "\rSnapshot [%s] %,d rows" : "Snapshot [%s] %,d rows%n",
          bar,
          done);
      barShown = terminal;
    }
  }

  void started(Recorder recorder, @Nullable String frontUrl, boolean untilSignal) {
    Snapshot snapshot = recorder.snapshot();
    say(
        "Snapshot of "
            + count(snapshot.tables(), "table")
            + " and "
            + count(snapshot.rows(), "row")
            + ". "
            + output
            + " holds the database's data: guard it as you would a dump.");
    for (String name : snapshot.absent()) {
      notice(
          "no database matches '" + name + "'; that is right only if the application creates it");
    }
    InetSocketAddress address = recorder.address();
    say(
        "Recording on "
            + address.getHostString()
            + ":"
            + address.getPort()
            + (untilSignal
                ? ". Point the application there, and press Ctrl-C when it is done."
                : "."));
    if (frontUrl != null) {
      say(
          "Send HTTP requests to "
              + frontUrl
              + (untilSignal ? "" : " (AUGUR_APP_URL)")
              + ". The trace keeps their cookies and bodies.");
    }
  }

  void finished(Recorder recorder, Summary summary) {
    if (summary.failure() != null) {
      notice(summary.failure() + "; the trace holds only the start of the run");
      return;
    }
    Set<String> used = recorder.databasesUsed();
    for (String name : recorder.snapshot().absent()) {
      if (used.stream().noneMatch(database -> Selection.matches(name, database))) {
        notice(
            "no connection used a database that matches '" + name + "'; is the name misspelled?");
      }
    }
    for (String database : used) {
      if (!Selection.isSystem(database)
          && databases.stream().noneMatch(name -> Selection.matches(name, database))) {
        notice(
            "the application used '"
                + database
                + "', which is not in the snapshot; add it with --database");
      }
    }
    if (summary.unseen() > 0) {
      notice("the trace lacks the response of " + count(summary.unseen(), "statement"));
    }
    if (summary.connections() == 0) {
      notice(
          "nothing logged in through the proxy; was the application pointed at port "
              + recorder.port()
              + "?");
    }
    InetSocketAddress front = recorder.frontAddress();
    if (front != null && summary.requests() == 0) {
      notice(
          "no HTTP request came through the front; were they sent to port "
              + front.getPort()
              + "?");
    }
    say(
        "Recorded "
            + (front == null ? "" : count(summary.requests(), "HTTP request") + " and ")
            + count(summary.statements(), "statement")
            + " on "
            + count(summary.connections(), "connection")
            + ". Next: augur predict "
            + output);
  }

  private synchronized void say(String line) {
    err.println((barShown ? "\n" : "") + Printable.of(line));
    err.flush();
    barShown = false;
  }
}
