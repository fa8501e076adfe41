package dev.augur.cli;

import dev.augur.trace.InputException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The user's COMMAND, which learns from its environment where the proxy is. */
record ChildCommand(Process process) {
  /** Starts it on Augur's own standard streams. */
  static ChildCommand start(
      List<String> command,
      InetSocketAddress proxy,
      @Nullable String applicationUrl,
      boolean agents) {
    return start(builder(command, proxy, applicationUrl, agents).inheritIO());
  }

  static ChildCommand start(ProcessBuilder builder) {
    try {
      return new ChildCommand(builder.start());
    } catch (IOException failure) {
      throw new InputException(String.valueOf(failure.getMessage()), failure);
    }
  }

  /** The command with its environment, for a caller that chooses the streams. */
  static ProcessBuilder builder(
      List<String> command,
      InetSocketAddress proxy,
      @Nullable String applicationUrl,
      boolean agents) {
    ProcessBuilder builder = new ProcessBuilder(command);
    Map<String, String> environment = builder.environment();
    String port = Integer.toString(proxy.getPort());
    environment.putAll(
        Map.of(
            "AUGUR_HOST",
            host(proxy),
            "AUGUR_PORT",
            port,
            "MYSQL_HOST",
            host(proxy),
            "MYSQL_TCP_PORT",
            port));
    environment.putIfAbsent("AUGUR_ROOT", Path.of("").toAbsolutePath().toString());
    if (applicationUrl != null) {
      environment.put("AUGUR_APP_URL", applicationUrl);
    }
    String home = System.getProperty("augur.home");
    if (agents && home != null) {
      AgentEnvironment.load(Path.of(home, "agents").toAbsolutePath(), environment);
    }
    return builder;
  }

  /** The address at which a process on this machine reaches a listener. */
  static String host(InetSocketAddress listener) {
    return listener.getAddress().isAnyLocalAddress()
        ? "127.0.0.1"
        : listener.getAddress().getHostAddress();
  }

  /** Its exit status. A signal to Augur ends it. */
  int waitFor(StopSignal stop) throws InterruptedException {
    CompletableFuture.anyOf(process.onExit(), stop.received()).join();
    process.destroy();
    return process.waitFor();
  }
}
