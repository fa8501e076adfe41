package dev.augur.predictor.solve.symbolic;

import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.store.Result;
import dev.augur.predictor.solve.logic.Formula;
import dev.augur.predictor.solve.logic.Model;
import dev.augur.predictor.solve.program.ProgramStatement;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A statement in a symbolic run. */
public final class SymbolicStatement {
  public final ProgramStatement statement;

  /** Whether it is part of the execution. */
  public final Formula runs;

  /** The write-read choices that it may depend on. */
  public final List<Choice> choices = new ArrayList<>();

  final Meaning meaning;
  final Map<SliceRow, RowView> views = new LinkedHashMap<>();

  SymbolicStatement(ProgramStatement statement, Formula runs, Meaning meaning) {
    this.statement = statement;
    this.runs = runs;
    this.meaning = meaning;
  }

  /** Whether it runs, and its response differs from the recorded one. */
  public Formula divergent() {
    return runs.and(meaning.divergent());
  }

  /** Whether its response is encoded exactly, rather than guessed. */
  public boolean isExact() {
    return meaning.isExact();
  }

  /** Implies that it gives the result that it really gives on the model's choices. */
  public Formula answers(Result result, Model model) {
    return meaning.answers().apply(result, model);
  }

  /** The version that it gets of each row that it could depend on. */
  public Map<SliceRow, RowView> views() {
    return views;
  }

  /** The cells that can make a difference to it, apart from their own new values. */
  public Map<SliceRow, BitSet> observed() {
    return meaning.observed();
  }

  /** Whether it runs, and the write could make a difference to it. */
  public Formula heeds(Write write) {
    BitSet cells = observed().get(write.row);
    return cells != null && write.assignsAny(cells)
        ? runs.and(meaning.heeds().apply(write))
        : Formula.FALSE;
  }

  public List<Write> writes() {
    return meaning.writes();
  }

  /** Whether it uses a cell that the write assigns, of a row that concerns it before or after. */
  public Formula uses(Write write) {
    BitSet cells = new BitSet();
    cells.set(write.row.existence());
    for (TableAccess access : statement.command().accesses()) {
      if (access.table().name().equals(write.row.id().table())) {
        access.columns().forEach(column -> cells.set(column.position()));
      }
    }
    return write.assignsAny(cells)
        ? isConcernedBy(write.row, write.before).or(isConcernedBy(write.row, write.after))
        : Formula.FALSE;
  }

  /** Whether a version may meet an access's conjuncts. One that a constraint reads always does. */
  public Formula isConcernedBy(SliceRow row, RowView version) {
    List<Formula> ways = new ArrayList<>();
    for (TableAccess access : statement.command().accesses()) {
      if (access.table().name().equals(row.id().table())) {
        Formula matches = matches(access, access.conjuncts(), row, version);
        ways.add(matches == null ? Formula.TRUE : matches);
      }
    }
    return ways.isEmpty() ? Formula.TRUE : Formula.any(ways);
  }

  /** Whether a version of the row meets the conditions on an access; null if that is unknown. */
  public @Nullable Formula matches(
      TableAccess access, List<Expression> conditions, SliceRow row, RowView version) {
    if (!access.table().name().equals(row.id().table())) {
      return Formula.FALSE;
    }
    try {
      return version
          .exists(row)
          .and(new SymbolicExpressions(statement).on(access, version).allHold(conditions));
    } catch (Inexpressible unknown) {
      return null;
    }
  }
}
