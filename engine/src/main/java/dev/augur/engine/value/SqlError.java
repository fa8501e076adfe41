package dev.augur.engine.value;

import static java.util.Objects.requireNonNull;

/** An error that the server would answer with. It is an outcome, so it has no stack trace. */
public final class SqlError extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int code;

  public SqlError(int code, String message) {
    super(message, null, false, false);
    this.code = code;
  }

  /** The server's error number. */
  public int code() {
    return code;
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
