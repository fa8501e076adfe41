package dev.augur.agent.spring;

import dev.augur.agent.support.ApplicationFailure;

/** The one failure that the agent passes on to the application: its cause is the commit's. */
public final class FailedCommit extends RuntimeException {
  private static final long serialVersionUID = 1;

  FailedCommit(ApplicationFailure flush) {
    super(flush.getCause());
  }
}
