package dev.augur.predictor.solve.symbolic;

import dev.augur.engine.evaluate.Evaluator;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.value.SqlError;
import dev.augur.predictor.solve.program.ProgramStatement;
import java.util.ArrayList;
import java.util.List;

/** Tests each row's key once against an access, so that most rows need no symbolic work. */
final class KeyFilter {
  private final TableAccess access;
  private final Evaluator evaluator;
  private final List<Expression> conditions = new ArrayList<>();
  private final List<SliceRow> passing = new ArrayList<>();
  private int tested;

  KeyFilter(ProgramStatement statement, TableAccess access) {
    this.access = access;
    evaluator = Evaluator.withoutStore(statement.call().literals());
    for (Expression conjunct : access.conjuncts()) {
      if (!conjunct.contains(
          part ->
              part instanceof Expression.ColumnRef used
                  && !SliceRow.isFixed(access.table(), used.column().position()))) {
        conditions.add(conjunct);
      }
    }
  }

  /** {@code rows} only ever grows. */
  List<SliceRow> passing(List<SliceRow> rows) {
    while (tested < rows.size()) {
      SliceRow row = rows.get(tested++);
      if (passes(row)) {
        passing.add(row);
      }
    }
    return passing;
  }

  private boolean passes(SliceRow row) {
    evaluator.with(access, row.template);
    try {
      for (Expression condition : conditions) {
        if (!evaluator.evaluate(condition).isTrue()) {
          return false;
        }
      }
    } catch (SqlError undecided) {
      // The encoding deals with it.
    }
    return true;
  }
}
