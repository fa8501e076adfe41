package dev.augur.agent;

import java.lang.instrument.Instrumentation;

/** The entry point. Whatever it let escape would stop the user's process. */
public final class Premain {
  private Premain() {}

  public static void premain(String arguments, Instrumentation instrumentation) {
    try {
      Class.forName("dev.augur.agent.Agent")
          .getMethod("start", Instrumentation.class)
          .invoke(null, instrumentation);
    } catch (UnsupportedClassVersionError old) {
      System.err.println("augur: the agent needs Java 17 or later, so this SQL is not labelled");
    } catch (ReflectiveOperationException | LinkageError failure) {
      Throwable cause = failure.getCause() == null ? failure : failure.getCause();
      System.err.println("augur: the agent did not start, so this SQL is not labelled: " + cause);
    }
  }
}
