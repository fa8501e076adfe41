package dev.augur.predictor.unit;

import dev.augur.engine.schema.TableName;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.TableAccess;
import dev.augur.predictor.rerun.Step;
import dev.augur.trace.text.Lexer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A temporary table outlives transactions. Each transaction that uses one gets, as a prelude, the
 * statements that made and filled it, so that it can run on a connection of its own. That is
 * possible only if they are few and took nothing from shared tables.
 */
final class TemporaryPreludes {
  private static final int LONGEST_PRELUDE = 50;

  private TemporaryPreludes() {}

  static void addPreludes(Connection connection) {
    List<Step> history = new ArrayList<>();
    Set<TableName> existing = new HashSet<>();
    boolean repeatable = true;
    for (Transaction transaction : connection.transactions) {
      if (!history.isEmpty() && transaction.has(TemporaryPreludes::isUsedBy)) {
        List<Step> prelude = new ArrayList<>(history);
        prelude.addAll(transaction.prelude);
        transaction.prelude = prelude;
        transaction.dependence =
            repeatable ? null : "it uses a temporary table that earlier transactions filled";
      }
      for (Step step : transaction.steps) {
        boolean defines = step.definesTemporary();
        if (defines || (step.writes() && !transaction.isUndone() && writesOne(step))) {
          repeatable &= history.size() < LONGEST_PRELUDE && step.isModelled() && !usesShared(step);
          if (repeatable || history.isEmpty()) {
            history.add(step);
          }
        }
        if (defines && !follow(step, existing)) {
          history.clear();
          repeatable = true;
        }
      }
    }
  }

  /** Notes the tables that DDL makes or drops, and says whether any are left. */
  private static boolean follow(Step step, Set<TableName> existing) {
    if (Lexer.code(step.statement().sql(), true).get(0).is("DROP")) {
      step.outcome().redefined().forEach(existing::remove);
    } else {
      existing.addAll(step.outcome().redefined());
    }
    return !existing.isEmpty();
  }

  static boolean usesShared(Step step) {
    for (TableAccess access : step.command().accesses()) {
      if (!access.table().options().temporary()) {
        return true;
      }
    }
    return step.command() instanceof Command.Unmodelled && step.footprint().touchesTables();
  }

  private static boolean isUsedBy(Step step) {
    return step.definesTemporary()
        || step.command().accesses().stream().anyMatch(TemporaryPreludes::isTemporary);
  }

  private static boolean writesOne(Step step) {
    return step.command() instanceof Command.Data data
        && data.targets().stream().anyMatch(TemporaryPreludes::isTemporary);
  }

  private static boolean isTemporary(TableAccess access) {
    return access.table().options().temporary();
  }
}
