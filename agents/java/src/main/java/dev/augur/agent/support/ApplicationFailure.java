package dev.augur.agent.support;

/** A method that the agent called threw. The fault is the application's or the server's. */
public final class ApplicationFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  ApplicationFailure(Throwable cause) {
    super(cause);
  }
}
