package dev.augur.agent.support;

import java.util.concurrent.atomic.AtomicBoolean;

/** Says once that the agent could not do its job. The user's process runs on. */
public final class Trouble {
  private static final AtomicBoolean SAID = new AtomicBoolean();

  private Trouble() {}

  public static void report(String what) {
    if (!SAID.getAndSet(true)) {
      System.err.println(
          "augur: some SQL may go unlabelled, because the agent " + what.replaceAll("\\s+", " "));
    }
  }
}
