package dev.augur.predictor.fix;

import dev.augur.engine.sql.Control;
import dev.augur.predictor.rerun.Redraft;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.result.Fix;
import dev.augur.predictor.unit.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Changes to the list of statements that a unit sends. */
final class Drafts {
  private Drafts() {}

  /** Whether two steps come from the same code, as far as their SQL tells. */
  static boolean isSameCode(Step one, Step other) {
    return one.bound().shape().normalized().equals(other.bound().shape().normalized());
  }

  /** The statement as its unit sends it, which for a twin is not as it was recorded. */
  static String sql(Step step) {
    return step.bound().shape().render(step.call().literals());
  }

  /** Gives other SQL to each statement of the example's code. Null leaves one as it is. */
  static List<Redraft.Draft> edited(
      List<Redraft.Draft> drafts, Step example, Function<Step, @Nullable String> edit) {
    return drafts.stream()
        .map(
            draft -> {
              String sql = isSameCode(draft.origin(), example) ? edit.apply(draft.origin()) : null;
              return sql == null ? draft : draft.withSql(sql);
            })
        .toList();
  }

  static List<Redraft.Draft> without(List<Redraft.Draft> drafts, Step example) {
    return drafts.stream().filter(draft -> !isSameCode(draft.origin(), example)).toList();
  }

  /** The place of the first statement that passes the test, or -1. */
  static int find(List<Redraft.Draft> drafts, Predicate<Step> test) {
    return IntStream.range(0, drafts.size())
        .filter(at -> test.test(drafts.get(at).origin()))
        .findFirst()
        .orElse(-1);
  }

  /** The place of the first statement on tables in the transaction of the one at that place. */
  static int startOfTransaction(List<Step> steps, int place) {
    int start = place;
    for (int at = place - 1; at >= 0 && steps.get(at).leavesOpen(); at--) {
      start = steps.get(at).footprint().touchesTables() ? at : start;
    }
    return start;
  }

  /** Puts statements first in the transaction of the one at that place. */
  static List<Redraft.Draft> leading(
      List<Redraft.Draft> drafts, int place, List<String> statements) {
    int start = startOfTransaction(drafts.stream().map(Redraft.Draft::origin).toList(), place);
    List<Redraft.Draft> longer = new ArrayList<>(drafts);
    longer.addAll(start, statements.stream().map(drafts.get(start)::withSql).toList());
    return longer;
  }

  /** The edit that {@link #leading} makes to a unit. */
  static Fix.Edit leadingEdit(Unit unit, Step step, List<String> statements) {
    String first =
        sql(unit.steps().get(startOfTransaction(unit.steps(), unit.steps().indexOf(step))));
    return new Fix.Edit(first, String.join("; ", statements) + "; " + first);
  }

  static List<Redraft.Draft> between(
      List<String> before, List<Redraft.Draft> drafts, String after) {
    List<Redraft.Draft> all = new ArrayList<>(before.stream().map(drafts.get(0)::withSql).toList());
    all.addAll(drafts);
    all.add(drafts.get(drafts.size() - 1).withSql(after));
    return all;
  }

  /**
   * Makes one transaction of them, which begins with the given statements. A request that rolls one
   * of its transactions back cannot be made one so simply, and stays as it is.
   */
  static List<Redraft.Draft> inOneTransaction(List<String> first, List<Redraft.Draft> drafts) {
    if (find(drafts, step -> step.command() instanceof Control.Rollback) >= 0) {
      return drafts;
    }
    List<Redraft.Draft> body =
        drafts.stream()
            .filter(
                draft ->
                    !(draft.origin().command() instanceof Control.Begin
                        || draft.origin().command() instanceof Control.Commit))
            .toList();
    return body.isEmpty()
        ? drafts
        : between(
            Stream.concat(Stream.of("START TRANSACTION"), first.stream()).toList(), body, "COMMIT");
  }
}
