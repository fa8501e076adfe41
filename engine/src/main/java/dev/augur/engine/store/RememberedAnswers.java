package dev.augur.engine.store;

import dev.augur.engine.schema.Table;
import dev.augur.engine.store.rows.TableRows;
import dev.augur.engine.value.Value;
import dev.augur.trace.IsolationLevel;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The latest answers to one query that locks nothing. A search runs the same query in thousands of
 * schedules, most of which show it the same rows. Thread-safe.
 */
final class RememberedAnswers {
  private static final int KEPT = 8;

  /** A query that looks at fewer rows is run again sooner than two versions are compared. */
  private static final int WORTH_COMPARING = 24;

  private volatile Answer[] answers = {};

  /** A version of a table that a query scanned. */
  record Scanned(Table table, TableRows rows) {}

  /**
   * All that one evaluation depended on, and all that it gave.
   *
   * @param scanned in the order of first use
   * @param work roughly how many rows it looked at
   */
  record Answer(
      Call call,
      SessionSettings settings,
      List<Scanned> scanned,
      Result result,
      List<Read> reads,
      long foundRows,
      long work) {
    /**
     * Tables are looked at in the order of the evaluation, and no further than they agree, so this
     * takes a snapshot just when evaluating would.
     */
    private boolean holdsFor(RunningStatement statement) {
      Call asked = statement.call;
      if ((call != asked && !asksTheSame(asked))
          || (asked.level() == IsolationLevel.SERIALIZABLE && !statement.transaction.autocommit)
          || !settings.agreesWith(statement.settings)) {
        return false;
      }
      for (int at = 0; at < scanned.size(); at++) {
        Scanned before = scanned.get(at);
        TableRows now = statement.visibleRows(statement.stored(before.table));
        if (now != before.rows && (work < WORTH_COMPARING || !areEqual(before.rows, now))) {
          return false;
        }
      }
      return true;
    }

    private boolean asksTheSame(Call asked) {
      return call.command() == asked.command()
          && call.level() == asked.level()
          && call.literals().equals(asked.literals());
    }
  }

  @Nullable Answer find(RunningStatement statement) {
    for (Answer answer : answers) {
      if (answer.holdsFor(statement)) {
        return answer;
      }
    }
    return null;
  }

  /**
   * An earlier result with the very same values, or else this one. Results are compared far more
   * often than they are made, and one object is equal to itself at once.
   */
  Result share(Result fresh) {
    for (Answer answer : answers) {
      if (answer.result instanceof Result.Rows known
          && fresh instanceof Result.Rows rows
          && areIdentical(known, rows)) {
        return known;
      }
    }
    return fresh;
  }

  @SuppressWarnings("ReferenceEquality") // Equal values may still differ in how they were made.
  private static boolean areIdentical(Result.Rows some, Result.Rows others) {
    boolean same = some.outputs() == others.outputs() && some.rows().size() == others.rows().size();
    for (int row = 0; same && row < some.rows().size(); row++) {
      Value[] one = some.rows().get(row);
      Value[] other = others.rows().get(row);
      for (int at = 0; same && at < one.length; at++) {
        same = one[at] == other[at];
      }
    }
    return same;
  }

  /** Of two that are added at once, one may be forgotten. */
  void add(Answer answer) {
    Answer[] known = answers;
    Answer[] latest = new Answer[Math.min(known.length + 1, KEPT)];
    latest[0] = answer;
    System.arraycopy(known, 0, latest, 1, latest.length - 1);
    answers = latest;
  }

  /** Their rows' writers count too, as the reads name them. */
  private static boolean areEqual(TableRows some, TableRows others) {
    if (some.layout() != others.layout() || some.contentHash() != others.contentHash()) {
      return false;
    }
    boolean[] equal = {true};
    some.compare(others, (before, after) -> equal[0] &= Objects.equals(before, after));
    return equal[0];
  }
}
