package dev.augur.junit;

import dev.augur.confirm.race.Action;
import dev.augur.confirm.race.Status;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;

/**
 * A lambda as one side of a race. How it ends is its status, as an HTTP code is a request's.
 *
 * @param expected exceptions by which the application says no, although the server caused them
 */
record Racer(String name, Callable<?> call, List<Class<? extends Exception>> expected)
    implements Action {
  @Override
  public Status perform() {
    try {
      Object result = call.call();
      return Boolean.FALSE.equals(result) || Optional.empty().equals(result)
          ? new Status(Status.Kind.REFUSED, result.toString())
          : new Status(Status.Kind.ACCEPTED, "normally");
    } catch (Exception | AssertionError | LinkageError thrown) {
      return new Status(
          isRefusal(thrown) ? Status.Kind.REFUSED : Status.Kind.CRASHED,
          thrown.getClass().getSimpleName());
    }
  }

  /** An exception is taken as meant, unless it is a bug's or lets a server's error through. */
  private boolean isRefusal(Throwable thrown) {
    if (expected.stream().anyMatch(type -> type.isInstance(thrown))) {
      return true;
    }
    for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
      if (cause instanceof SQLException
          || cause instanceof NullPointerException
          || cause instanceof IndexOutOfBoundsException
          || cause instanceof Error) {
        return false;
      }
    }
    return true;
  }
}
