package dev.augur.predictor.solve.level;

import dev.augur.engine.sql.Control;
import dev.augur.engine.sql.LockMode;
import dev.augur.engine.sql.TableAccess;
import dev.augur.predictor.solve.program.NotEncodable;
import dev.augur.predictor.solve.program.ProgramStatement;
import dev.augur.predictor.solve.symbolic.ReadPoint;
import dev.augur.predictor.solve.symbolic.Reading;
import dev.augur.trace.IsolationLevel;
import java.util.List;

/** Plain reads use a snapshot; writes and locking reads use the latest commit. */
final class InnoDbReading implements Reading {
  @Override
  public ReadPoint pointOf(ProgramStatement statement) {
    IsolationLevel level = statement.call().level();
    List<TableAccess> accesses = statement.command().accesses();
    if (accesses.stream().anyMatch(access -> access.waiting() == LockMode.Waiting.SKIP_LOCKED)) {
      throw new NotEncodable(statement, "what it skips depends on locks");
    }
    if (accesses.stream().anyMatch(access -> !access.table().isInnoDb())) {
      throw new NotEncodable(statement, "its table has no transactions");
    }
    long plain = accesses.stream().filter(access -> !locks(statement, access)).count();
    if (plain == 0
        || level == IsolationLevel.READ_COMMITTED
        || level == IsolationLevel.SERIALIZABLE) {
      return new ReadPoint(statement, false);
    }
    if (plain < accesses.size()) {
      throw new NotEncodable(statement, "it mixes locking reads with plain ones");
    }
    return level == IsolationLevel.READ_UNCOMMITTED
        ? new ReadPoint(statement, true)
        : new ReadPoint(firstPlainRead(statement), false);
  }

  private static ProgramStatement firstPlainRead(ProgramStatement plain) {
    for (ProgramStatement statement : plain.transaction().statements()) {
      if ((statement.command() instanceof Control.Begin begin && begin.consistentSnapshot())
          || statement.command().accesses().stream()
              .anyMatch(access -> !locks(statement, access))) {
        return statement;
      }
    }
    return plain;
  }

  static boolean locks(ProgramStatement statement, TableAccess access) {
    boolean autocommit = statement.transaction().statements().size() == 1;
    return access.lockMode().at(statement.call().level(), autocommit) != LockMode.NONE;
  }

  static boolean locksGaps(ProgramStatement statement) {
    return LockMode.locksGapsAt(statement.call().level());
  }

  @Override
  public boolean writesMatches() {
    return false;
  }
}
