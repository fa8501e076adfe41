package dev.augur.predictor.explain;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Query;
import dev.augur.engine.store.Change;
import dev.augur.engine.value.Value;
import dev.augur.predictor.result.Edge;
import dev.augur.predictor.window.Move;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A query that its unit repeats before it writes, as with Rails' {@code with_lock} or a
 * double-checked lock. The application most likely acts on the second answer.
 */
final class FirstLook implements BearingRule {
  static final String REASON =
      "Only an early read is stale, and its unit reads the same again before it writes.";

  private static final Pattern LOCKING_CLAUSE_OR_NOTHING =
      Pattern.compile("(?is)\\s*|\\s+(FOR|LOCK)\\s.*");

  @Override
  public Optional<Bearing> apply(Encounter encounter) {
    return Bearing.harmlessIf(
        encounter.edge().kind() == Edge.Kind.READ_WRITE
            && encounter.scene().after(encounter.at()).stream()
                .map(encounter.scene()::move)
                .takeWhile(later -> !later.step().writes() || onlyStamps(later))
                .anyMatch(
                    later ->
                        later.call().command() instanceof Command.Select
                            && (readsAgain(later, encounter)
                                || asksAgain(later, encounter.reader()))),
        REASON);
  }

  private static boolean onlyStamps(Move write) {
    List<Change> changes = write.step().outcome().writes();
    return !changes.isEmpty()
        && changes.stream().noneMatch(change -> ColumnRoles.hasEffect(change, write));
  }

  /** A total is read again only with all of its rows. */
  private static boolean readsAgain(Move later, Encounter encounter) {
    Dependency.Subject subject = encounter.subject();
    Row seen = subject.seen();
    if (seen == null) {
      return false;
    }
    Query.Block block = encounter.block();
    return (block != null && block.isGrouped())
        ? keysRead(later, subject).containsAll(keysRead(encounter.reader(), subject))
        : keysRead(later, subject).contains(List.of(seen.key())) || looksUp(later, subject, seen);
  }

  /** Whether the move asks for the row by its key, and no longer finds it. */
  private static boolean looksUp(Move later, Dependency.Subject subject, Row seen) {
    return later.call().command().accesses().stream()
        .anyMatch(
            access ->
                access.table().name().equals(subject.change().table().name())
                    && access.equalities().intendedKey() != null
                    && Dependencies.admits(later, access, seen)
                    && !Dependencies.admits(later, access, subject.change().after()));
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
