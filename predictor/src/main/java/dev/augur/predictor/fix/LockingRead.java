package dev.augur.predictor.fix;

import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.LockMode;
import dev.augur.predictor.rerun.Redraft;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.result.Fix;
import dev.augur.predictor.result.Hazard;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** {@code SELECT ...} becomes {@code SELECT ... FOR UPDATE}. */
final class LockingRead implements Remedy {
  /** Outside a transaction, the lock would be gone at once. */
  @Override
  public List<Proposal> propose(Defect defect) {
    return oneOrAll(unlocked(defect).stream().filter(read -> read.query().leavesOpen()).toList());
  }

  /** One of each shape. */
  static List<StaleRead> unlocked(Defect defect) {
    Map<String, StaleRead> queries = new LinkedHashMap<>();
    for (StaleRead read : defect.reads()) {
      // Without gap locks, a query that finds nothing locks nothing but rows that happen to be
      // near.
      boolean locksNothing =
          read.found().isEmpty() && !LockMode.locksGapsAt(read.query().call().level());
      if (read.access().lockMode() != LockMode.EXCLUSIVE && !locksNothing) {
        queries.putIfAbsent(read.query().bound().shape().normalized(), read);
      }
    }
    return List.copyOf(queries.values());
  }

  static List<Proposal> oneOrAll(List<StaleRead> queries) {
    List<Proposal> proposals = new ArrayList<>();
    queries.stream().limit(2).forEach(query -> proposals.add(locking(List.of(query))));
    if (queries.size() > 1) {
      proposals.add(locking(queries));
    }
    return proposals;
  }

  private static Proposal locking(List<StaleRead> reads) {
    List<Step> queries = reads.stream().map(StaleRead::query).toList();
    Proposal proposal =
        Proposal.ofStatements(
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
    return reads.stream().anyMatch(LockingRead::sharesAGap)
        ? proposal.risking(Set.of(Hazard.Kind.DEADLOCK))
        : proposal;
  }

  /**
   * Two units can both lock a gap, and then neither can insert into it. A row that happens to be
   * near may hide that in a trial.
   */
  private static boolean sharesAGap(StaleRead read) {
    return read.found().isEmpty()
        && read.later().stream()
            .anyMatch(
                step ->
                    step.command() instanceof Command.Insert insert
                        && insert.target().table() == read.table());
  }

  private static String locked(Step query) {
    return new Clauses(Drafts.sql(query)).locked();
  }
}
