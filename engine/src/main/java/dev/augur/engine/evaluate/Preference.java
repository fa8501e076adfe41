package dev.augur.engine.evaluate;

import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.Ordering;
import dev.augur.engine.sql.Query;
import dev.augur.engine.value.Value;
import dev.augur.trace.Response;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds out whether a given response is one that SQL allows, where it leaves the answer open: which
 * of the rows that tie a {@code LIMIT} keeps, which member of a group a column that is not
 * aggregated comes from, and the order of a {@code GROUP_CONCAT}.
 */
final class Preference {
  @SuppressWarnings("ArrayRecordComponent")
  private record Candidate(Value[] sortKey, Value[] row) {}

  private final Evaluation run;
  private final Query.Block block;
  private final List<Ordering> order;

  private Preference(Evaluation run, Query.Block block) {
    this.run = run;
    this.block = block;
    order = block.fixedOrder();
  }

  /** The preferred rows if they are a legal answer, and otherwise {@code scanned}. */
  static List<Value[]> choose(
      Evaluation run, Query.Block block, List<Value[]> scanned, Response.Rows preferred) {
    if (scanned.size() != preferred.rows().size()
        || block.outputs().size() != preferred.columns().size()) {
      return scanned;
    }
    List<Value[]> matched = new ArrayList<>();
    new WantedRows(block.outputs(), preferred).take(scanned, scanned.size(), matched);
    if (matched.size() < scanned.size() && isOpen(block)) {
      matched = new Preference(run, block).search(new WantedRows(block.outputs(), preferred));
    }
    return matched.size() == scanned.size() ? matched : scanned;
  }

  /** A block with side effects cannot be run a second time. */
  private static boolean isOpen(Query.Block block) {
    return (block.limit() != null || block.hasBareColumns())
        && block.expressions().stream().noneMatch(Expression::hasSideEffects);
  }

  /** Each run of rows that tie must supply as many wanted rows as it has places in the result. */
  private List<Value[]> search(WantedRows wanted) {
    long from = Blocks.count(run, block.offset());
    List<Candidate> candidates = candidates(wanted, from + wanted.size());
    long to = from + wanted.size();
    List<List<Value[]>> taken = new ArrayList<>();
    List<Runnable> cutByLimit = new ArrayList<>();
    int start = 0;
    while (start < candidates.size() && start < to) {
      int end = start + 1;
      while (end < candidates.size() && compare(candidates.get(start), candidates.get(end)) == 0) {
        end++;
      }
      List<Value[]> tied = candidates.subList(start, end).stream().map(Candidate::row).toList();
      long places = Math.min(end, to) - Math.max(start, from);
      List<Value[]> into = new ArrayList<>();
      taken.add(into);
      if (places == tied.size()) {
        wanted.take(tied, places, into);
      } else {
        cutByLimit.add(() -> wanted.take(tied, places, into));
      }
      start = end;
    }
    cutByLimit.forEach(Runnable::run);
    return taken.stream().flatMap(List::stream).toList();
  }

  /** In order, and at least up to the last row that ties with the last one needed. */
  private List<Candidate> candidates(WantedRows wanted, long needed) {
    List<Candidate> candidates = new ArrayList<>();
    Groups.Chooser chooser =
        block.hasBareColumns() && block.windows().isEmpty()
            ? () -> run.holdAll(block.having()) && wanted.contains(run.project(block.outputs()))
            : Groups.FIRST_MEMBER;
    Blocks.unordered(
        run,
        block,
        chooser,
        () -> {
          Candidate next = new Candidate(Keys.sortKey(run, order), run.project(block.outputs()));
          candidates.add(next);
          return !block.plan().ordered()
              || candidates.size() <= needed
              || compare(candidates.get((int) needed - 1), next) == 0;
        });
    candidates.sort(this::compare);
    return candidates;
  }

  private int compare(Candidate left, Candidate right) {
    return Keys.compare(order, left.sortKey(), right.sortKey());
  }
}
