package dev.augur.agent.spring;

import static dev.augur.agent.support.Reflection.get;

import org.jspecify.annotations.Nullable;

/**
 * What the application asks of a transaction, in Spring's {@code TransactionDefinition}.
 *
 * @param isolation as a marker spells it, or empty for the session's
 */
record TransactionTerms(int propagation, String isolation, boolean readOnly) {
  private static final int REQUIRED = 0;
  private static final int REQUIRES_NEW = 3;
  private static final int NOT_SUPPORTED = 4;
  private static final int NESTED = 6;

  /** Spring takes null for the defaults. */
  static TransactionTerms of(@Nullable Object definition) {
    if (definition == null) {
      return new TransactionTerms(REQUIRED, "", false);
    }
    String isolation =
        switch ((Integer) get(definition, "getIsolationLevel")) {
          case 1 -> "read-uncommitted";
          case 2 -> "read-committed";
          case 4 -> "repeatable-read";
          case 8 -> "serializable";
          default -> "";
        };
    return new TransactionTerms(
        (Integer) get(definition, "getPropagationBehavior"),
        isolation,
        (Boolean) get(definition, "isReadOnly"));
  }

  /** Whether it joins the test's transaction, where in production it would begin one. */
  boolean wouldBegin() {
    return propagation == REQUIRED || propagation == NESTED;
  }

  /** Whether it runs on another connection than the test's. */
  boolean suspends() {
    return propagation == REQUIRES_NEW || propagation == NOT_SUPPORTED;
  }
}
