package dev.augur.predictor.solve.symbolic;

import dev.augur.engine.schema.Column;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.Query;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.store.Result;
import dev.augur.predictor.solve.logic.Formula;
import dev.augur.predictor.solve.logic.Model;
import dev.augur.predictor.solve.program.ProgramStatement;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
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

  /**
   * Whether it matches a version, and uses a value that the writes which made it have changed.
   * False where only a run can tell, as for a statement that may stop before it gets to the row.
   *
   * @param writes of one transaction to one row, in order
   */
  public Formula certainlyUses(List<Write> writes, RowView version) {
    TableAccess access = scannedInFull();
    SliceRow row = writes.get(0).row;
    Formula matches = access == null ? null : matches(access, access.conjuncts(), row, version);
    if (access == null || matches == null) {
      return Formula.FALSE;
    }
    List<Formula> changes = new ArrayList<>();
    Formula noneBefore = Formula.TRUE;
    for (Write write : writes) {
      List<Formula> differs = new ArrayList<>();
      for (Column column : access.columns()) {
        int cell = column.position();
        if (writes.stream().anyMatch(each -> each.assignments.containsKey(cell))) {
          differs.add(SymbolicValue.same(write.before.cell(cell), version.cell(cell)).not());
        }
      }
      Formula inserts =
          Formula.of(
              write.statement.command() instanceof Command.Insert insert
                  && insert.updates().isEmpty());
      changes.add(
          Formula.all(
              noneBefore,
              write.guard,
              write.before.exists(row).choose(Formula.any(differs), inserts)));
      noneBefore = noneBefore.and(write.guard.not());
    }
    return matches.and(Formula.any(changes));
  }

  /** Its one table, if it reads every row of it that meets the conditions. */
  private @Nullable TableAccess scannedInFull() {
    Command command = statement.command();
    Query rows =
        command instanceof Command.Select select
            ? select.query()
            : command instanceof Command.Update update
                ? update.rows()
                : command instanceof Command.Delete delete ? delete.rows() : null;
    return command.accesses().size() == 1
            && rows instanceof Query.Block block
            && block.from() instanceof TableAccess access
            && block.limit() == null
            && block.where().size() == access.conjuncts().size()
            && block.aggregates().stream()
                .noneMatch(
                    call -> List.of("MIN", "MAX").contains(call.name().toUpperCase(Locale.ROOT)))
        ? access
        : null;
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
