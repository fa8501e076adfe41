package dev.augur.predictor.fix;

import dev.augur.engine.sql.LockMode;
import dev.augur.predictor.explain.Race;
import dev.augur.predictor.infer.Inference;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.result.Fix;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** {@code SELECT ...} becomes {@code SELECT ... FOR UPDATE}. */
final class LockingRead implements Remedy {
  @Override
  public List<Proposal> propose(Race race, Inference inference) {
    List<Step> reads = plainReads(race);
    List<Proposal> proposals = new ArrayList<>();
    reads.forEach(read -> proposals.add(locking(List.of(read))));
    if (reads.size() > 1) {
      proposals.add(locking(reads));
    }
    return proposals;
  }

  /** One of each shape. */
  static List<Step> plainReads(Race race) {
    Map<String, Step> reads = new LinkedHashMap<>();
    for (StaleRead read : StaleRead.allOf(race)) {
      if (read.access().lockMode() == LockMode.NONE) {
        reads.putIfAbsent(read.reader().step().bound().shape().normalized(), read.reader().step());
      }
    }
    return List.copyOf(reads.values());
  }

  static Proposal locking(List<Step> reads) {
    List<Fix.Edit> edits =
        reads.stream()
            .map(read -> new Fix.Edit(read.bound().sql(), locked(read.bound().sql())))
            .toList();
    return Proposal.ofStatements(
        Fix.Kind.LOCKING_READ,
        reads.size() == 1
            ? "Lock the rows as they are read."
            : "Lock the rows as they are read, in each of these queries.",
        edits,
        drafts ->
            drafts.stream()
                .map(
                    draft ->
                        reads.stream().anyMatch(read -> Proposal.isSameCode(draft, read))
                            ? draft.withSql(locked(draft.text()))
                            : draft)
                .toList());
  }

  private static String locked(String sql) {
    return sql + " FOR UPDATE";
  }
}
