package dev.augur.predictor.fix;

import dev.augur.engine.schema.Table;
import dev.augur.predictor.rerun.Redraft;
import dev.augur.predictor.result.Fix;
import dev.augur.predictor.result.Hazard;
import dev.augur.trace.IsolationLevel;
import dev.augur.trace.text.Quoting;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A change to the application or its schema.
 *
 * @param fix what the user is told, if it works
 * @param schemaChange a statement to run before any unit
 * @param rewrite gives what a unit sends afterwards
 * @param risks what a unit can meet afterwards, whether or not a trial shows it
 */
record Proposal(
    Fix fix,
    @Nullable String schemaChange,
    UnaryOperator<List<Redraft.Draft>> rewrite,
    Set<Hazard.Kind> risks) {
  Proposal(Fix fix, @Nullable String schemaChange, UnaryOperator<List<Redraft.Draft>> rewrite) {
    this(fix, schemaChange, rewrite, Set.of());
  }

  Proposal risking(Set<Hazard.Kind> others) {
    return new Proposal(fix, schemaChange, rewrite, others);
  }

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

  /** This change of the schema, together with another proposal's change of the statements. */
  Proposal and(Proposal other) {
    List<Fix.Edit> edits = Stream.concat(fix.edits().stream(), other.fix.edits().stream()).toList();
    return new Proposal(
        new Fix(other.fix.kind(), other.fix.description(), edits, List.of()),
        schemaChange,
        other.rewrite);
  }

  /** The change gives each statement's new level from its old one. */
  static Proposal ofLevel(
      Fix.Kind kind,
      String description,
      IsolationLevel level,
      UnaryOperator<IsolationLevel> change) {
    return ofStatements(
        kind,
        description,
        List.of(new Fix.Edit(null, "SET TRANSACTION ISOLATION LEVEL " + level.sql())),
        drafts ->
            drafts.stream()
                .map(
                    draft ->
                        new Redraft.Draft(draft.origin(), draft.sql(), change.apply(draft.level())))
                .toList());
  }
}
