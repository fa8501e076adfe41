package dev.augur.predictor.rerun;

import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Query;
import dev.augur.engine.sql.TableAccess;
import org.jspecify.annotations.Nullable;

/** Recognises the statements whose responses tell about single rows. */
final class Listings {
  private Listings() {}

  /** The statement's outermost block, if each row that it finds shows in the response. */
  static Query.@Nullable Block blockOf(Command command) {
    if (command instanceof Command.Update update) {
      return update.rows();
    }
    if (command instanceof Command.Delete delete) {
      return delete.rows();
    }
    return command instanceof Command.Select select
            && select.query() instanceof Query.Block block
            && block.isPlain()
        ? block
        : null;
  }

  /** Whether the access gives a value for each column of a unique key. */
  static boolean namesOneRow(TableAccess access) {
    return access.equalities().uniqueKey() != null;
  }
}
