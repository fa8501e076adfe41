package dev.augur.cli;

import dev.augur.confirm.Confirmer;
import dev.augur.trace.InputException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** An application that confirm has started, and ends with all its workers. */
final class ServedApplication implements AutoCloseable {
  private static final Duration LONGEST_START = Duration.ofMinutes(5);
  private static final long POLL_MILLIS = 100;
  private static final long GRACE_SECONDS = 10;

  private final Process process;
  private final Thread onExit = new Thread(this::stop, "augur-stop-application");

  /** Its output goes to {@code err}, since Augur's own is the report. */
  ServedApplication(List<String> command, InetSocketAddress proxy, URI url, PrintWriter err) {
    if (Confirmer.isUp(url)) {
      throw new InputException(
          url
              + " answers before "
              + command.get(0)
              + " has started; stop it, or leave COMMAND out");
    }
    process =
        ChildCommand.start(
                ChildCommand.builder(command, proxy, null, false).redirectErrorStream(true))
            .process();
    Runtime.getRuntime().addShutdownHook(onExit);
    Thread copier = new Thread(() -> copyOutput(err), "augur-application-output");
    copier.setDaemon(true);
    copier.start();
  }

  private void copyOutput(PrintWriter err) {
    try {
      process.inputReader().lines().forEach(err::println);
    } catch (UncheckedIOException ignored) {
      // Ending the process closes its output.
    }
  }

  void awaitStart(URI url) {
    long deadline = System.nanoTime() + LONGEST_START.toNanos();
    try {
      while (!Confirmer.isUp(url)) {
        if (process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
          throw new InputException(
              "COMMAND ended with status "
                  + process.exitValue()
                  + " before "
                  + url
                  + " answered; it must stay in the foreground");
        }
        if (System.nanoTime() > deadline) {
          throw new InputException(
              url
                  + " did not answer within "
                  + LONGEST_START.toMinutes()
                  + " minutes of COMMAND's start");
        }
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new InputException("interrupted", interrupted);
    }
  }

  private void stop() {
    List<ProcessHandle> all =
        Stream.concat(Stream.of(process.toHandle()), process.descendants()).toList();
    all.forEach(ProcessHandle::destroy);
    process.onExit().completeOnTimeout(process, GRACE_SECONDS, TimeUnit.SECONDS).join();
    all.forEach(ProcessHandle::destroyForcibly);
  }

  @Override
  public void close() {
    stop();
    try {
      Runtime.getRuntime().removeShutdownHook(onExit);
    } catch (IllegalStateException ignored) {
      // The hook is running.
    }
  }
}
