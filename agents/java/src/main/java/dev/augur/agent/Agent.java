package dev.augur.agent;

import dev.augur.agent.jdbc.ProxyAddress;
import dev.augur.agent.weave.Weaver;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.ThreadPoolExecutor;

/** Starts the agent, in a process that {@code augur record} has told where the proxy is. */
public final class Agent {
  private Agent() {}

  public static void start(Instrumentation instrumentation) throws UnmodifiableClassException {
    if (ProxyAddress.fromEnvironment() != null) {
      // Loaded first, because weaving must not need a class that is still being woven.
      Class<?>[] executors = {ThreadPoolExecutor.class, ForkJoinTask.class};
      instrumentation.addTransformer(new Weaver(), true);
      instrumentation.retransformClasses(executors);
    }
  }
}
