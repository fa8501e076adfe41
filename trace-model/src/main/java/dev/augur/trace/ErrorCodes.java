package dev.augur.trace;

import java.util.Set;

/** The numbers of the servers' errors. */
public final class ErrorCodes {
  public static final int DATABASE_EXISTS = 1007;
  public static final int RECORD_CHANGED = 1020;
  public static final int DATABASE_ACCESS_DENIED = 1044;
  public static final int NO_DATABASE = 1046;
  public static final int CANNOT_BE_NULL = 1048;
  public static final int TABLE_EXISTS = 1050;
  public static final int UNKNOWN_TABLE = 1051;
  public static final int UNKNOWN_COLUMN = 1054;
  public static final int DUPLICATE_COLUMN = 1060;
  public static final int DUPLICATE_KEY_NAME = 1061;
  public static final int DUPLICATE_ENTRY = 1062;
  public static final int SYNTAX = 1064;
  public static final int MULTIPLE_PRIMARY_KEYS = 1068;
  public static final int UNKNOWN_KEY_COLUMN = 1072;
  public static final int CANNOT_DROP = 1091;
  public static final int LOCKED_FOR_READING = 1099;
  public static final int NOT_LOCKED = 1100;
  public static final int UNKNOWN_ERROR = 1105;
  public static final int NO_SUCH_TABLE = 1146;
  public static final int TOO_MANY_ROWS = 1172;
  public static final int UNKNOWN_KEY = 1176;
  public static final int UNKNOWN_VARIABLE = 1193;
  public static final int LOCK_WAIT_TIMEOUT = 1205;
  public static final int LOCK_TABLE_FULL = 1206;
  public static final int DEADLOCK = 1213;
  public static final int NO_REFERENCED_ROW_UNNAMED = 1216;
  public static final int ROW_IS_REFERENCED_UNNAMED = 1217;
  public static final int WRONG_FOREIGN_KEY = 1239;
  public static final int SUBQUERY_OF_SEVERAL_ROWS = 1242;
  public static final int OUT_OF_RANGE = 1264;
  public static final int TRUNCATED = 1265;
  public static final int MIXED_COLLATIONS = 1267;
  public static final int WRONG_VALUE = 1292;
  public static final int NO_SAVEPOINT = 1305;
  public static final int INTERRUPTED = 1317;
  public static final int NO_DEFAULT = 1364;
  public static final int DIVISION_BY_ZERO = 1365;
  public static final int WRONG_VALUE_FOR_COLUMN = 1366;
  public static final int TOO_LONG = 1406;
  public static final int WRONG_VALUE_FOR_FUNCTION = 1411;
  public static final int DATE_OVERFLOW = 1441;
  public static final int ROW_IS_REFERENCED = 1451;
  public static final int NO_REFERENCED_ROW = 1452;
  public static final int DUPLICATE_ENTRY_WITH_KEY_NAME = 1586;
  public static final int SIGNALLED = 1644;
  public static final int RESULT_OUT_OF_RANGE = 1690;
  public static final int READ_ONLY_TRANSACTION = 1792;
  public static final int STATEMENT_TIMEOUT = 1969;
  public static final int WRONG_LOGARITHM = 3020;
  public static final int INVALID_JSON = 3140;
  public static final int INVALID_JSON_ARGUMENT = 3141;
  public static final int BINARY_JSON = 3144;
  public static final int LOCK_NOWAIT = 3572;
  public static final int CHECK_VIOLATED = 3819;
  public static final int MARIADB_CONSTRAINT_FAILED = 4025;

  public static final Set<Integer> OF_UNIQUE_KEYS =
      Set.of(DUPLICATE_ENTRY, DUPLICATE_ENTRY_WITH_KEY_NAME);
  public static final Set<Integer> OF_FOREIGN_KEYS =
      Set.of(
          NO_REFERENCED_ROW,
          ROW_IS_REFERENCED,
          NO_REFERENCED_ROW_UNNAMED,
          ROW_IS_REFERENCED_UNNAMED);
  public static final Set<Integer> OF_CHECKS = Set.of(CHECK_VIOLATED, MARIADB_CONSTRAINT_FAILED);

  /** After these the server has rolled the whole transaction back. */
  public static final Set<Integer> ENDING_TRANSACTIONS =
      Set.of(DEADLOCK, RECORD_CHANGED, LOCK_TABLE_FULL);

  private ErrorCodes() {}
}
