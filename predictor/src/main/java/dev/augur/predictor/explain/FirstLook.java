package dev.augur.predictor.explain;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Query;
import dev.augur.engine.value.Value;
import dev.augur.predictor.certify.SerialOrders;
import dev.augur.predictor.result.Edge;
import dev.augur.predictor.window.Deadline;
import dev.augur.predictor.window.Execution;
import dev.augur.predictor.window.Move;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A query that its unit repeats before it writes, as with Rails' {@code with_lock} or a
 * double-checked lock. The application most likely acts on the second answer.
 */
final class FirstLook {
  private static final Pattern LOCKING_CLAUSE_OR_NOTHING =
      Pattern.compile("(?is)\\s*|\\s+(FOR|LOCK)\\s.*");

  private FirstLook() {}

  /**
   * Whether a serial order gives every response but those of first looks on the cycle.
   *
   * @param feedsWrite whether a write takes a value from the edge's reader after all
   */
  static boolean isAllThatDiffers(
      Execution execution, List<Dependency> cycle, Predicate<Dependency> feedsWrite) {
    Set<Integer> looks = new HashSet<>();
    for (Dependency edge : cycle) {
      if (edge.kind() == Edge.Kind.READ_WRITE
          && isRepeated(execution, edge)
          && !feedsWrite.test(edge)) {
        looks.add(edge.reader());
      }
    }
    if (looks.isEmpty()) {
      return false;
    }
    List<Move> rest =
        IntStream.range(0, execution.moves().size())
            .filter(at -> !looks.contains(at))
            .mapToObj(execution.moves()::get)
            .toList();
    return SerialOrders.find(new Execution(execution.window(), rest), Deadline.never()).isPresent();
  }

  private static boolean isRepeated(Execution execution, Dependency edge) {
    Move first = execution.moves().get(edge.reader());
    Dependency.Subject subject = edge.subject();
    if (subject == null || first.step().writes()) {
      return false;
    }
    return execution.moves().subList(edge.reader() + 1, execution.moves().size()).stream()
        .filter(later -> later.unit() == first.unit())
        .takeWhile(later -> !later.step().writes())
        .anyMatch(
            later ->
                later.call().command() instanceof Command.Select
                    && (readsAgain(later, first, subject) || asksAgain(later, first)));
  }

  /** A total is read again only with all of its rows. */
  private static boolean readsAgain(Move later, Move first, Dependency.Subject subject) {
    Row seen = subject.seen();
    if (seen == null) {
      return false;
    }
    Set<List<Value>> again = keysRead(later, subject);
    boolean total =
        first.call().command() instanceof Command.Select select
            && select.query() instanceof Query.Block block
            && block.isGrouped();
    return again.contains(List.of(seen.key()))
        && (!total || again.containsAll(keysRead(first, subject)));
  }

  /** The rows in which the move reads the subject's columns. */
  private static Set<List<Value>> keysRead(Move move, Dependency.Subject subject) {
    return move.outcome().reads().stream()
        .filter(
            read ->
                read.access().table().name().equals(subject.change().table().name())
                    && subject.columns().stream().allMatch(read.access()::uses))
        .map(read -> List.of(read.row().key()))
        .collect(Collectors.toSet());
  }

  /** The same text, but for a locking clause at its end. */
  private static boolean asksAgain(Move later, Move first) {
    String text = later.step().bound().shape().normalized();
    String beginning = first.step().bound().shape().normalized();
    return text.startsWith(beginning)
        && LOCKING_CLAUSE_OR_NOTHING.matcher(text.substring(beginning.length())).matches()
        && later.call().literals().equals(first.call().literals());
  }
}
