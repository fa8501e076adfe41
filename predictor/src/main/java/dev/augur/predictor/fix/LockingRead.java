package dev.augur.predictor.fix;

import dev.augur.engine.sql.LockMode;
import dev.augur.predictor.rerun.Redraft;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.result.Fix;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** {@code SELECT ...} becomes {@code SELECT ... FOR UPDATE}. */
final class LockingRead implements Remedy {
  /** Outside a transaction, the lock would be gone at once. */
  @Override
  public List<Proposal> propose(Trouble trouble) {
    return oneOrAll(unlocked(trouble).stream().filter(Step::leavesOpen).toList());
  }

  /** One of each shape. */
  static List<Step> unlocked(Trouble trouble) {
    Map<String, Step> queries = new LinkedHashMap<>();
    for (StaleRead read : trouble.reads()) {
      if (read.access().lockMode() != LockMode.EXCLUSIVE) {
        queries.putIfAbsent(read.query().bound().shape().normalized(), read.query());
      }
    }
    return List.copyOf(queries.values());
  }

  static List<Proposal> oneOrAll(List<Step> queries) {
    List<Proposal> proposals = new ArrayList<>();
    queries.stream().limit(2).forEach(query -> proposals.add(locking(List.of(query))));
    if (queries.size() > 1) {
      proposals.add(locking(queries));
    }
    return proposals;
  }

  private static Proposal locking(List<Step> queries) {
    return Proposal.ofStatements(
        Fix.Kind.LOCKING_READ,
        queries.size() == 1
            ? "Lock the rows as they are read."
            : "Lock the rows as they are read, in each of these queries.",
        queries.stream().map(query -> new Fix.Edit(Drafts.sql(query), locked(query))).toList(),
        drafts -> {
          List<Redraft.Draft> edited = drafts;
          for (Step query : queries) {
            edited = Drafts.edited(edited, query, LockingRead::locked);
          }
          return edited;
        });
  }

  private static String locked(Step query) {
    return new Clauses(Drafts.sql(query)).locked();
  }
}
