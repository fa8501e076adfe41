package dev.augur.predictor.rerun;

import dev.augur.engine.sql.Command;
import dev.augur.engine.value.Dialect;
import dev.augur.trace.Response;
import java.util.Set;

/** What the server's errors say about the statement and the transaction that met them. */
final class RecordedErrors {
  private static final int RECORD_CHANGED = 1020;
  private static final int SYNTAX = 1064;
  private static final int LOCK_WAIT_TIMEOUT = 1205;
  private static final int DEADLOCK = 1213;
  private static final int SIGNALLED = 1644;

  /** Keys, constraints, values that do not fit, and subqueries of several rows. */
  private static final Set<Integer> CAUSED_BY_DATA =
      Set.of(
          1048, 1062, 1172, 1216, 1217, 1242, 1264, 1265, 1292, 1364, 1365, 1366, 1406, 1451, 1452,
          1586, 1690, 3819, 4025);

  private RecordedErrors() {}

  /** Whether the store must meet the same error. Any other leaves the data as it was. */
  static boolean isCausedByData(Response.Failure failure, Command command) {
    return CAUSED_BY_DATA.contains(failure.code())
        || (failure.code() == SIGNALLED && !command.triggers().isEmpty());
  }

  static boolean rollsBackTransaction(Response.Failure failure, Dialect dialect) {
    return failure.code() == DEADLOCK
        || failure.code() == RECORD_CHANGED
        || (failure.code() == LOCK_WAIT_TIMEOUT
            && dialect.variable("innodb_rollback_on_timeout", "OFF").equals("ON"));
  }

  /** DDL commits before it starts, so it does even if it then fails. */
  static boolean commits(Response.Failure failure, Command command) {
    return command instanceof Command.SchemaStatement && failure.code() != SYNTAX;
  }
}
