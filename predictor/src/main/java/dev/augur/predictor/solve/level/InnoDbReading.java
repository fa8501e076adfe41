package dev.augur.predictor.solve.level;

import dev.augur.engine.sql.LockMode;
import dev.augur.engine.sql.TableAccess;
import dev.augur.predictor.solve.program.NotEncodable;
import dev.augur.predictor.solve.program.ProgramStatement;
import dev.augur.predictor.solve.program.ProgramTransaction;
import dev.augur.predictor.solve.symbolic.ReadPoint;
import dev.augur.predictor.solve.symbolic.Reading;
import dev.augur.predictor.window.Level;
import dev.augur.predictor.window.SnapshotPoints;
import dev.augur.trace.IsolationLevel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Plain reads use a snapshot; writes and locking reads use the latest commit. */
final class InnoDbReading implements Reading {
  private final Level level;
  private final Map<ProgramTransaction, Integer> snapshotPoints = new HashMap<>();

  InnoDbReading(Level level) {
    this.level = level;
  }

  @Override
  public ReadPoint pointOf(ProgramStatement statement) {
    IsolationLevel own = statement.call().level();
    List<TableAccess> accesses = statement.command().accesses();
    if (accesses.stream().anyMatch(access -> access.waiting() == LockMode.Waiting.SKIP_LOCKED)) {
      throw new NotEncodable(statement, "what it skips depends on locks");
    }
    if (accesses.stream().anyMatch(access -> !access.table().isInnoDb())) {
      throw new NotEncodable(statement, "its table has no transactions");
    }
    long plain = accesses.stream().filter(access -> !locks(statement, access)).count();
    if (plain == 0 || own == IsolationLevel.READ_COMMITTED || own == IsolationLevel.SERIALIZABLE) {
      return new ReadPoint(statement, false);
    }
    if (plain < accesses.size()) {
      throw new NotEncodable(statement, "it mixes locking reads with plain ones");
    }
    return own == IsolationLevel.READ_UNCOMMITTED
        ? new ReadPoint(statement, true)
        : new ReadPoint(snapshotPointOf(statement), false);
  }

  /** A read before that point gets to no row, and so may as well be its own. */
  private ProgramStatement snapshotPointOf(ProgramStatement plain) {
    List<ProgramStatement> statements = plain.transaction().statements();
    int point =
        snapshotPoints.computeIfAbsent(
            plain.transaction(),
            unused ->
                SnapshotPoints.of(statements.stream().map(ProgramStatement::step).toList(), level)
                    .nextSetBit(0));
    return point >= 0 && statements.get(point).number() < plain.number()
        ? statements.get(point)
        : plain;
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
