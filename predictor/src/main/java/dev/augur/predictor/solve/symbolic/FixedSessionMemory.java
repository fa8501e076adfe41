package dev.augur.predictor.solve.symbolic;

import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.SessionFunction;
import dev.augur.predictor.solve.program.NotEncodable;
import dev.augur.predictor.solve.program.ProgramStatement;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** The encoding takes what a session remembers from the recording, so that must not vary. */
final class FixedSessionMemory {
  private FixedSessionMemory() {}

  static void requireConstant(List<SymbolicStatement> statements) {
    Map<Integer, SymbolicStatement> lastOnTables = new HashMap<>();
    Set<Integer> uncertainKey = new HashSet<>();
    for (SymbolicStatement symbolic : statements) {
      ProgramStatement statement = symbolic.statement;
      if (!(statement.command() instanceof Command.Data data)) {
        continue;
      }
      SymbolicStatement previous = lastOnTables.get(statement.unit());
      boolean counts =
          calls(data, SessionFunction.FOUND_ROWS) || calls(data, SessionFunction.ROW_COUNT);
      if (statement.step().footprint().usesSession()
          && ((counts && (!statement.touchesNoTable() || (previous != null && varies(previous))))
              || calls(data, SessionFunction.IS_FREE_LOCK)
              || (calls(data, SessionFunction.LAST_INSERT_ID)
                  && uncertainKey.contains(statement.unit()))
              || (varies(symbolic)
                  && data.expressions().stream().anyMatch(Expression::hasSideEffects)))) {
        throw new NotEncodable(statement, "what its session remembers depends on the race");
      }
      if (!statement.touchesNoTable()) {
        lastOnTables.put(statement.unit(), symbolic);
      }
      if (data instanceof Command.Insert insert
          && varies(symbolic)
          && (insert.ignore() || insert.query() != null || !insert.updates().isEmpty())) {
        uncertainKey.add(statement.unit());
      }
    }
  }

  private static boolean varies(SymbolicStatement symbolic) {
    boolean remembersMore =
        symbolic.statement.step().footprint().usesSession()
            || (symbolic.statement.command() instanceof Command.Select select
                && select.countsFoundRows());
    return remembersMore ? !symbolic.views().isEmpty() : !symbolic.observed().isEmpty();
  }

  private static boolean calls(Command.Data command, SessionFunction function) {
    Predicate<Expression> test =
        part -> part instanceof Expression.SessionCall call && call.function() == function;
    return command.expressions().stream().anyMatch(expression -> expression.contains(test));
  }
}
