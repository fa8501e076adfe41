package dev.augur.predictor.fix;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.schema.Column;
import dev.augur.engine.sql.Assignment;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Expression;
import dev.augur.predictor.rerun.Redraft;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.result.Fix;
import dev.augur.predictor.window.Changes;
import dev.augur.predictor.window.Move;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An UPDATE that saves a whole row back is left with the columns that it changes. */
final class ChangedColumns implements Remedy {
  @Override
  public List<Proposal> propose(Defect defect) {
    List<Step> saves =
        defect.involved().stream().map(Move::step).filter(step -> narrowed(step) != null).toList();
    if (saves.isEmpty()) {
      return List.of();
    }
    List<Fix.Edit> edits =
        saves.stream()
            .map(save -> new Fix.Edit(Drafts.sql(save), requireNonNull(narrowed(save))))
            .distinct()
            .toList();
    return List.of(
        Proposal.ofStatements(
            Fix.Kind.CHANGED_COLUMNS,
            "Write only the columns that change, not the whole row as it was loaded.",
            edits,
            drafts -> {
              List<Redraft.Draft> edited = drafts;
              for (Step save : saves) {
                edited = Drafts.edited(edited, save, ChangedColumns::narrowed);
              }
              return edited;
            }));
  }

  /**
   * Null unless the step assigns some columns new values, and others the literals that they had.
   */
  private static @Nullable String narrowed(Step step) {
    if (!(step.command() instanceof Command.Update update)
        || StaleRead.onlyRowOf(step) == null
        || step.outcome().writes().isEmpty()) {
      return null;
    }
    List<Column> changed = Changes.columnsOf(step.outcome().writes().get(0));
    Clauses clauses = new Clauses(Drafts.sql(step));
    List<String> written = clauses.assignments();
    List<String> kept = new ArrayList<>();
    for (int at = 0; at < written.size() && written.size() == update.assignments().size(); at++) {
      Assignment assignment = update.assignments().get(at);
      if (changed.contains(assignment.target().column())
          || assignment.value().contains(Expression.ColumnRef.class::isInstance)) {
        kept.add(written.get(at));
      }
    }
    return kept.isEmpty() || kept.size() == written.size() ? null : clauses.withAssignments(kept);
  }
}
