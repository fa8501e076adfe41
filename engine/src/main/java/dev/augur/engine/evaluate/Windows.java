package dev.augur.engine.evaluate;

import dev.augur.engine.function.Aggregate;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.WindowFrame;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Window functions. Rows that a window's order does not tell apart keep the order of the scan. */
final class Windows {
  @SuppressWarnings("ArrayRecordComponent")
  private record Member(int number, Value[] sortKey, Value[] arguments) {}

  private final Expression.Window window;
  private final List<Member> members;
  private Aggregate.@Nullable Accumulator running;
  private int runningStart;
  private int runningEnd;

  private Windows(Expression.Window window, List<Member> partition) {
    this.window = window;
    members = partition;
  }

  /** Makes each frame current in turn, with the value of every window function. */
  static void run(
      Evaluation run, List<Expression.Window> windows, List<Evaluation.Frame> frames, Next next) {
    List<Value[]> results = new ArrayList<>();
    for (Expression.Window window : windows) {
      Value[] values = new Value[frames.size()];
      for (List<Member> partition : partitions(run, window, frames)) {
        new Windows(window, partition).compute(values);
      }
      results.add(values);
    }
    for (int number = 0; number < frames.size(); number++) {
      run.restore(frames.get(number));
      for (int at = 0; at < windows.size(); at++) {
        run.setRow(windows.get(at).slot(), Row.of(results.get(at)[number]));
      }
      if (!next.proceed()) {
        return;
      }
    }
  }

  private static Collection<List<Member>> partitions(
      Evaluation run, Expression.Window window, List<Evaluation.Frame> frames) {
    Map<List<Object>, List<Member>> partitions = new LinkedHashMap<>();
    for (int number = 0; number < frames.size(); number++) {
      run.restore(frames.get(number));
      Value[] sortKey = Keys.sortKey(run, window.orderBy());
      partitions
          .computeIfAbsent(
              Keys.of(window.partitionBy(), run.evaluate(window.partitionBy())),
              key -> new ArrayList<>())
          .add(new Member(number, sortKey, run.evaluate(window.arguments())));
    }
    return partitions.values();
  }

  private void compute(Value[] results) {
    members.sort(this::compare);
    int denseRank = 0;
    int firstPeer = 0;
    while (firstPeer < members.size()) {
      int endOfPeers = firstPeer + 1;
      while (endOfPeers < members.size()
          && compare(members.get(firstPeer), members.get(endOfPeers)) == 0) {
        endOfPeers++;
      }
      denseRank++;
      for (int at = firstPeer; at < endOfPeers; at++) {
        results[members.get(at).number()] = valueAt(at, firstPeer, endOfPeers, denseRank);
      }
      firstPeer = endOfPeers;
    }
  }

  private int compare(Member left, Member right) {
    return Keys.compare(window.orderBy(), left.sortKey(), right.sortKey());
  }

  private Value valueAt(int at, int firstPeer, int endOfPeers, int denseRank) {
    WindowFrame frame = window.frame();
    int start = clamp((frame.withPeers() ? firstPeer : at) + frame.start());
    int end = clamp((frame.withPeers() ? endOfPeers : at + 1) + frame.end());
    if (window.aggregate() != null) {
      return aggregate(window.aggregate(), start, end);
    }
    Value[] arguments = members.get(at).arguments();
    return switch (window.name()) {
      case "ROW_NUMBER" -> Value.of(at + 1L);
      case "RANK" -> Value.of(firstPeer + 1L);
      case "DENSE_RANK" -> Value.of(denseRank);
      case "CUME_DIST" -> new Value.Real((double) endOfPeers / members.size());
      case "PERCENT_RANK" -> new Value.Real((double) firstPeer / Math.max(1, members.size() - 1));
      case "NTILE" -> Value.of(tile(at, arguments[0].toLong()));
      case "LAG" -> neighbour(at, -1, arguments);
      case "LEAD" -> neighbour(at, 1, arguments);
      case "FIRST_VALUE" -> inFrame(start, start, end);
      case "LAST_VALUE" -> inFrame(end - 1, start, end);
      case "NTH_VALUE" -> inFrame(start + arguments[1].toLong() - 1, start, end);
      default -> throw new IllegalArgumentException("no window function " + window.name());
    };
  }

  private int clamp(long position) {
    return (int) Math.max(0, Math.min(members.size(), position));
  }

  /** A frame that only grows, as most do, reuses the work done for the row before. */
  private Value aggregate(Aggregate function, int start, int end) {
    if (running == null || start != runningStart) {
      running = function.start();
      runningStart = start;
      runningEnd = start;
    }
    while (runningEnd < end) {
      running.add(members.get(runningEnd++).arguments());
    }
    return running.result();
  }

  /** The first tiles each take one of the rows that are left over. */
  private long tile(int at, long tiles) {
    if (tiles <= 0) {
      throw new NotModelled("NTILE of no tiles");
    }
    long size = members.size() / tiles;
    long inLargerTiles = members.size() % tiles * (size + 1);
    return 1
        + (at < inLargerTiles
            ? at / (size + 1)
            : members.size() % tiles + (at - inLargerTiles) / size);
  }

  private Value neighbour(int at, int direction, Value[] arguments) {
    long position = at + direction * (arguments.length > 1 ? arguments[1].toLong() : 1);
    boolean missing = position < 0 || position >= members.size();
    return missing && arguments.length > 2 ? arguments[2] : inFrame(position, 0, members.size());
  }

  private Value inFrame(long position, int start, int end) {
    return position < start || position >= end
        ? Value.NULL
        : members.get((int) position).arguments()[0];
  }
}
