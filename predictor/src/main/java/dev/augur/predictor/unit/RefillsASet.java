package dev.augur.predictor.unit;

import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Equalities;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.TableAccess;
import dev.augur.predictor.rerun.Step;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One statement clears a set of rows and the next fills it again: {@code DELETE FROM tag WHERE
 * post_id = 1}, then an INSERT for post 1, or {@code SET main = 0 WHERE owner = 1}, then {@code SET
 * main = 1} for one of those rows. It fires only under autocommit, and not after a pause.
 */
final class RefillsASet implements Reliance {
  /**
   * The rows that the transaction clears, if it is one statement that does so by a shared value.
   */
  static @Nullable Sighting clearedBy(Transaction transaction) {
    Step step = transaction.first();
    if (transaction.explicit
        || transaction.isInSandbox()
        || !(step.command() instanceof Command.Update || step.command() instanceof Command.Delete)
        || step.command().accesses().size() != 1) {
      return null;
    }
    TableAccess access = step.command().accesses().get(0);
    Equalities equalities = access.equalities();
    return equalities.values().isEmpty() || equalities.intendedKey() != null
        ? null
        : new Sighting(transaction, step, access, null);
  }

  @Override
  public List<Sighting> sources(RowWrite write, Writer writer) {
    if (writer.transaction.explicit) {
      return List.of();
    }
    return writer.cleared.thatMissed(writer.transaction.test, write.table(), write.row()).stream()
        .filter(
            set ->
                writer.transaction.began() - set.transaction().ended()
                    <= LeadingReads.LONGEST_PAUSE_MICROS)
        .filter(set -> refills(write, set.step()))
        .toList();
  }

  private static boolean refills(RowWrite write, Step clearing) {
    if (clearing.command() instanceof Command.Update update) {
      return !write.inserts()
          && write.step().command() instanceof Command.Update
          && write.step().bound().shape() != clearing.bound().shape()
          && update.assignments().stream()
              .anyMatch(
                  set ->
                      write.columns().contains(set.target().column())
                          && !set.value().contains(Expression.ColumnRef.class::isInstance));
    }
    return write.inserts();
  }

  @Override
  public String assumption() {
    return "A write is taken to be of one request with the statement that just cleared its rows.";
  }
}
