package dev.augur.predictor.fix;

import dev.augur.engine.schema.Table;
import dev.augur.predictor.rerun.Redraft;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.result.Fix;
import dev.augur.trace.text.Quoting;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A change to the application or its schema.
 *
 * @param fix what the user is told, if it works
 * @param schemaChange a statement to run before any unit
 * @param rewrite gives what a unit sends afterwards
 */
record Proposal(
    Fix fix, @Nullable String schemaChange, UnaryOperator<List<Redraft.Draft>> rewrite) {
  static Proposal ofStatements(
      Fix.Kind kind,
      String description,
      List<Fix.Edit> edits,
      UnaryOperator<List<Redraft.Draft>> rewrite) {
    return new Proposal(new Fix(kind, description, edits, List.of()), null, rewrite);
  }

  /** {@code change} follows {@code ALTER TABLE name}. */
  static Proposal ofSchema(Fix.Kind kind, String description, Table table, String change) {
    Fix.Edit edit =
        new Fix.Edit(null, "ALTER TABLE " + Quoting.name(table.name().name()) + " " + change);
    return new Proposal(
        new Fix(kind, description, List.of(edit), List.of()),
        "ALTER TABLE " + table.name().sql() + " " + change,
        drafts -> drafts);
  }

  /** Whether a draft is the same code as a step of the witness. */
  static boolean isSameCode(Redraft.Draft draft, Step step) {
    return draft.origin().bound().shape().normalized().equals(step.bound().shape().normalized());
  }
}
