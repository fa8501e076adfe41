package dev.augur.cli.report;

import dev.augur.cli.text.Records;
import dev.augur.cli.text.ShortSql;
import dev.augur.trace.Event;
import dev.augur.trace.Frame;
import dev.augur.trace.Response;
import dev.augur.trace.Trace;
import dev.augur.trace.text.Lexer;
import dev.augur.trace.text.Token;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Drops the innermost frames that belong to a wrapper of the driver, such as {@code query(sql)},
 * which is never the line to change. A line is one if it does wholly different work for two
 * callers: on other tables, or reading for one and writing for the other.
 */
public final class HelperFrames {
  private static final int STATEMENTS_PER_STACK = 50;
  private static final int COMPARED_STACKS = 32;

  private HelperFrames() {}

  public static Analysis droppedFrom(Analysis analysis, Trace trace) {
    Map<List<Frame>, List<Frame>> shortened = shortened(trace.events());
    return shortened.isEmpty()
        ? analysis
        : Records.rewrite(analysis, part -> replaced(part, shortened));
  }

  private static @Nullable Object replaced(Object part, Map<List<Frame>, List<Frame>> shortened) {
    if (part instanceof List<?> list && !list.isEmpty() && list.get(0) instanceof Frame) {
      return shortened.get(list);
    }
    return part instanceof Trace || part instanceof Response ? part : null;
  }

  /** For each stack that starts in helpers, the rest of it. */
  static Map<List<Frame>, List<Frame>> shortened(List<Event> events) {
    Map<List<Frame>, Set<String>> work = work(events);
    Map<List<Frame>, Set<Set<String>>> workByStart = new HashMap<>();
    Set<List<Frame>> helpers = new HashSet<>();
    work.forEach(
        (stack, own) -> {
          for (int depth = 1; depth < stack.size(); depth++) {
            List<Frame> start = stack.subList(0, depth);
            Set<Set<String>> others = workByStart.computeIfAbsent(start, unused -> new HashSet<>());
            if (others.stream().anyMatch(other -> Collections.disjoint(other, own))) {
              helpers.add(start);
            } else if (others.size() < COMPARED_STACKS) {
              others.add(own);
            }
          }
        });
    Map<List<Frame>, List<Frame>> shortened = new HashMap<>();
    for (List<Frame> stack : work.keySet()) {
      for (int depth = 1;
          depth < stack.size() && helpers.contains(stack.subList(0, depth));
          depth++) {
        shortened.put(stack, stack.subList(depth, stack.size()));
      }
    }
    return shortened;
  }

  /** What each stack reads and writes. */
  private static Map<List<Frame>, Set<String>> work(List<Event> events) {
    Map<List<Frame>, Set<String>> work = new LinkedHashMap<>();
    Map<List<Frame>, Integer> counts = new HashMap<>();
    for (Event event : events) {
      if (event instanceof Event.Statement statement
          && statement.frames().size() > 1
          && counts.merge(statement.frames(), 1, Integer::sum) <= STATEMENTS_PER_STACK) {
        List<Token> tokens = Lexer.code(statement.sql(), true);
        int table = ShortSql.firstTable(tokens);
        if (table >= 0) {
          work.computeIfAbsent(statement.frames(), unused -> new HashSet<>())
              .add(
                  (ShortSql.changesRows(statement.sql()) ? "writes " : "reads ")
                      + tokens.get(table).name());
        }
      }
    }
    return work;
  }
}
