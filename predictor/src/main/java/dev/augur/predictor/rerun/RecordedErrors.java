package dev.augur.predictor.rerun;

import dev.augur.engine.sql.Command;
import dev.augur.engine.value.Dialect;
import dev.augur.trace.ErrorCodes;
import dev.augur.trace.Response;
import java.util.Set;
import java.util.stream.Stream;

/** What the server's errors say about the statement and the transaction that met them. */
final class RecordedErrors {

  /** Values that do not fit, and subqueries of several rows. */
  private static final Set<Integer> OF_VALUES =
      Set.of(
          ErrorCodes.CANNOT_BE_NULL,
          ErrorCodes.TOO_MANY_ROWS,
          ErrorCodes.SUBQUERY_OF_SEVERAL_ROWS,
          ErrorCodes.OUT_OF_RANGE,
          ErrorCodes.TRUNCATED,
          ErrorCodes.WRONG_VALUE,
          ErrorCodes.NO_DEFAULT,
          ErrorCodes.DIVISION_BY_ZERO,
          ErrorCodes.WRONG_VALUE_FOR_COLUMN,
          ErrorCodes.TOO_LONG,
          ErrorCodes.RESULT_OUT_OF_RANGE);

  private RecordedErrors() {}

  /** Whether the store must meet the same error. Any other leaves the data as it was. */
  static boolean isCausedByData(Response.Failure failure, Command command) {
    return Stream.of(
                OF_VALUES,
                ErrorCodes.OF_UNIQUE_KEYS,
                ErrorCodes.OF_FOREIGN_KEYS,
                ErrorCodes.OF_CHECKS)
            .anyMatch(kind -> kind.contains(failure.code()))
        || (failure.code() == ErrorCodes.SIGNALLED && !command.triggers().isEmpty());
  }

  static boolean rollsBackTransaction(Response.Failure failure, Dialect dialect) {
    return ErrorCodes.ENDING_TRANSACTIONS.contains(failure.code())
        || (failure.code() == ErrorCodes.LOCK_WAIT_TIMEOUT
            && dialect.variable("innodb_rollback_on_timeout", "OFF").equals("ON"));
  }

  /** DDL commits before it starts, so it does even if it then fails. */
  static boolean commits(Response.Failure failure, Command command) {
    return command instanceof Command.SchemaStatement && failure.code() != ErrorCodes.SYNTAX;
  }
}
