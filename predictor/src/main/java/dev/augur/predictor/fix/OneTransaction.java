package dev.augur.predictor.fix;

import dev.augur.predictor.result.Fix;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A request of several transactions becomes one, and then perhaps locks what it reads. */
final class OneTransaction implements Remedy {
  private static final List<Fix.Edit> EDITS =
      List.of(new Fix.Edit(null, "START TRANSACTION; ...; COMMIT"));

  @Override
  public List<Proposal> propose(Defect defect) {
    if (!defect.spansTransactions()) {
      return List.of();
    }
    List<Proposal> proposals = new ArrayList<>();
    proposals.add(
        Proposal.ofStatements(
            Fix.Kind.TRANSACTION,
            "Run each request in one transaction.",
            EDITS,
            drafts -> Drafts.inOneTransaction(List.of(), drafts)));
    for (Proposal locking : LockingRead.oneOrAll(LockingRead.unlocked(defect))) {
      proposals.add(
          Proposal.ofStatements(
                  Fix.Kind.TRANSACTION,
                  "Run each request in one transaction, and lock the rows as they are read.",
                  Stream.concat(EDITS.stream(), locking.fix().edits().stream()).toList(),
                  drafts -> Drafts.inOneTransaction(List.of(), locking.rewrite().apply(drafts)))
              .risking(locking.risks()));
    }
    return proposals;
  }
}
