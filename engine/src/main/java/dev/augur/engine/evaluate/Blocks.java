package dev.augur.engine.evaluate;

import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.Ordering;
import dev.augur.engine.sql.Output;
import dev.augur.engine.sql.Query;
import dev.augur.engine.value.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Runs one {@code SELECT}: joins, groups, windows, {@code DISTINCT}, order and limit, in turn. */
final class Blocks {
  /** A row that waits to be sorted. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Pending(Value[] sortKey, Evaluation.Frame frame) {}

  private Blocks() {}

  /**
   * Gives each row of the result to the sink until it returns false.
   *
   * @param countsAll whether to go on past the limit, to count
   * @return the number of rows met, those before the offset included
   */
  static long run(Evaluation run, Query.Block block, boolean countsAll, Predicate<Value[]> sink) {
    return visit(run, block, countsAll, () -> sink.test(run.project(block.outputs())));
  }

  /** As {@link #run}, but leaves each row's sources current for {@code next} to read. */
  static long visit(Evaluation run, Query.Block block, boolean countsAll, Next next) {
    if (block.limit() == null) {
      long[] met = {0};
      inOrder(run, block, () -> ++met[0] > 0 && next.proceed());
      return met[0];
    }
    long offset = count(run, block.offset());
    long limit = count(run, block.limit());
    long[] met = {0};
    if (limit > 0 || countsAll) {
      inOrder(
          run,
          block,
          () -> {
            long position = met[0]++ - offset;
            boolean wanted = position < 0 || position >= limit || next.proceed();
            return wanted && (countsAll || position + 1 < limit);
          });
    }
    return met[0];
  }

  /** A limit or offset. It is capped so that their sum cannot overflow. */
  static long count(Evaluation run, @Nullable Expression count) {
    return count == null ? 0 : Math.max(0, Math.min(run.evaluate(count).toLong(), 1L << 61));
  }

  private static void inOrder(Evaluation run, Query.Block block, Next next) {
    List<Ordering> order = block.orderBy();
    if (order.isEmpty() || block.plan().ordered()) {
      unordered(run, block, Groups.FIRST_MEMBER, next);
      return;
    }
    List<Pending> pending = new ArrayList<>();
    unordered(
        run,
        block,
        Groups.FIRST_MEMBER,
        () -> pending.add(new Pending(Keys.sortKey(run, order), run.frame())));
    pending.sort((left, right) -> Keys.compare(order, left.sortKey(), right.sortKey()));
    for (Pending row : pending) {
      run.restore(row.frame());
      if (!next.proceed()) {
        return;
      }
    }
  }

  /** Every stage up to and including {@code DISTINCT}. */
  static void unordered(Evaluation run, Query.Block block, Groups.Chooser chooser, Next next) {
    Next distinct = block.distinct() ? distinct(run, block.outputs(), next) : next;
    if (block.windows().isEmpty()) {
      grouped(run, block, chooser, distinct);
      return;
    }
    List<Evaluation.Frame> frames = new ArrayList<>();
    grouped(run, block, chooser, () -> frames.add(run.frame()));
    Windows.run(run, block.windows(), frames, distinct);
  }

  private static void grouped(
      Evaluation run, Query.Block block, Groups.Chooser chooser, Next next) {
    Next having =
        block.having().isEmpty() ? next : () -> !run.holdAll(block.having()) || next.proceed();
    if (block.isGrouped()) {
      Groups.run(run, block, chooser, having);
    } else {
      Joins.run(run, block.plan(), having);
    }
  }

  private static Next distinct(Evaluation run, List<Output> outputs, Next next) {
    Set<List<Object>> seen = new HashSet<>();
    return () -> !seen.add(Keys.ofRow(outputs, run.project(outputs))) || next.proceed();
  }
}
