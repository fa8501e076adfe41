package dev.augur.predictor.fix;

import dev.augur.engine.sql.Control;
import dev.augur.predictor.explain.Race;
import dev.augur.predictor.infer.Inference;
import dev.augur.predictor.rerun.Redraft;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.result.Fix;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A request of several transactions becomes one, and then perhaps locks what it reads. */
final class OneTransaction implements Remedy {
  private static final List<Fix.Edit> EDITS =
      List.of(new Fix.Edit(null, "START TRANSACTION; ...; COMMIT"));

  @Override
  public List<Proposal> propose(Race race, Inference inference) {
    if (!spansTransactions(race)) {
      return List.of();
    }
    List<Proposal> proposals = new ArrayList<>();
    proposals.add(
        Proposal.ofStatements(
            Fix.Kind.TRANSACTION,
            "Run each request in one transaction.",
            EDITS,
            OneTransaction::wrap));
    for (Proposal locking : new LockingRead().propose(race, inference)) {
      proposals.add(
          Proposal.ofStatements(
              Fix.Kind.TRANSACTION,
              "Run each request in one transaction, and lock the rows as they are read.",
              Stream.concat(EDITS.stream(), locking.fix().edits().stream()).toList(),
              drafts -> wrap(locking.rewrite().apply(drafts))));
    }
    return proposals;
  }

  static boolean spansTransactions(Race race) {
    return race.execution().window().units().stream()
        .anyMatch(unit -> spansTransactions(unit.steps()));
  }

  private static boolean spansTransactions(List<Step> steps) {
    return steps.stream()
            .filter(
                step ->
                    !step.leavesOpen()
                        && (step.footprint().touchesTables() || step.outcome().committed()))
            .count()
        > 1;
  }

  /** A request that rolls one of its transactions back cannot be made one so simply. */
  private static List<Redraft.Draft> wrap(List<Redraft.Draft> drafts) {
    if (drafts.stream().anyMatch(draft -> draft.origin().command() instanceof Control.Rollback)) {
      return drafts;
    }
    List<Redraft.Draft> wrapped = new ArrayList<>();
    wrapped.add(drafts.get(0).withSql("START TRANSACTION"));
    drafts.stream()
        .filter(
            draft ->
                !(draft.origin().command() instanceof Control.Begin
                    || draft.origin().command() instanceof Control.Commit))
        .forEach(wrapped::add);
    wrapped.add(drafts.get(drafts.size() - 1).withSql("COMMIT"));
    return wrapped;
  }
}
