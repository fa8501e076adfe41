package dev.augur.predictor.fix;

import dev.augur.engine.schema.Column;
import dev.augur.engine.sql.Assignment;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.value.Value;
import dev.augur.predictor.explain.Race;
import dev.augur.predictor.infer.Flow;
import dev.augur.predictor.infer.Inference;
import dev.augur.predictor.infer.ValueFlow;
import dev.augur.predictor.rerun.Redraft;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.result.Fix;
import dev.augur.trace.text.Quoting;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * {@code SELECT balance} and {@code SET balance = 110} become {@code SET balance = balance + 10}.
 */
final class InPlaceUpdate implements Remedy {
  @Override
  public List<Proposal> propose(Race race, Inference inference) {
    for (StaleRead read : StaleRead.allOf(race)) {
      Step query = read.reader().step();
      Step update = read.updateOfSameRow().orElse(null);
      Assignment assignment = update == null ? null : assignmentFedBy(read, update, inference);
      if (update != null && assignment != null) {
        List<Fix.Edit> edits =
            List.of(
                new Fix.Edit(
                    query.bound().sql() + "; " + update.bound().sql(),
                    inPlace(update, assignment)));
        return List.of(
            Proposal.ofStatements(
                Fix.Kind.IN_PLACE_UPDATE,
                "If the value is read only to compute the new one, let the server compute it, and drop the query.",
                edits,
                drafts -> rewrite(drafts, query, update, assignment)));
      }
    }
    return List.of();
  }

  /** The assignment that is the one use of the query's one value. */
  private static @Nullable Assignment assignmentFedBy(
      StaleRead read, Step update, Inference inference) {
    ValueFlow flows = inference.valueFlow(read.unit());
    List<Flow> uses =
        IntStream.range(0, read.unit().steps().size())
            .mapToObj(flows::into)
            .flatMap(List::stream)
            .filter(flow -> flow.step() == read.position())
            .toList();
    if (((Command.Select) read.reader().step().command()).outputs().size() != 1
        || uses.size() != 1
        || uses.get(0).added() == null
        || !flows.into(read.unit().steps().indexOf(update)).contains(uses.get(0))) {
      return null;
    }
    return ((Command.Update) update.command())
        .assignments().stream()
            .filter(
                each ->
                    each.value() instanceof Expression.Literal literal
                        && literal.slot() == uses.get(0).slot())
            .findFirst()
            .orElse(null);
  }

  private static List<Redraft.Draft> rewrite(
      List<Redraft.Draft> drafts, Step query, Step update, Assignment assignment) {
    Predicate<Redraft.Draft> isUpdate =
        draft ->
            draft.origin().bound().shape().text().equals(update.bound().shape().text())
                && draft.origin().outcome().reads().size() == 1;
    if (drafts.stream().noneMatch(isUpdate)) {
      return drafts;
    }
    return drafts.stream()
        .filter(draft -> !Proposal.isSameCode(draft, query))
        .map(
            draft ->
                isUpdate.test(draft) ? draft.withSql(inPlace(draft.origin(), assignment)) : draft)
        .toList();
  }

  private static String inPlace(Step update, Assignment assignment) {
    Column column = assignment.target().column();
    int slot = ((Expression.Literal) assignment.value()).slot();
    List<Value> literals = update.call().literals();
    Value before = update.outcome().reads().get(0).row().values()[column.position()];
    BigDecimal added =
        literals
            .get(slot)
            .toDecimal()
            .subtract(before.isNull() ? BigDecimal.ZERO : before.toDecimal());
    String sum =
        Quoting.name(column.name())
            + (added.signum() < 0 ? " - " : " + ")
            + added.abs().toPlainString();
    return update.bound().shape().fill(each -> each == slot ? sum : literals.get(each).sql());
  }
}
