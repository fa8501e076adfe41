package dev.augur.predictor.fix;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Column;
import dev.augur.engine.sql.Assignment;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.value.Value;
import dev.augur.predictor.infer.Flow;
import dev.augur.predictor.infer.ValueFlow;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.result.Fix;
import dev.augur.trace.text.Quoting;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * {@code SELECT balance} and {@code SET balance = 110} become {@code SET balance = balance + 10}.
 * The query goes if that was its only use.
 */
final class InPlaceUpdate implements Remedy {
  @Override
  public List<Proposal> propose(Defect defect) {
    for (StaleRead read : defect.reads()) {
      Step update =
          read.writeOfSameRow()
              .filter(step -> step.command() instanceof Command.Update)
              .orElse(null);
      ValueFlow flows = defect.inference().valueFlow(read.unit());
      Map<Integer, Column> sums = update == null ? Map.of() : sums(read, update, flows);
      if (update != null && !sums.isEmpty()) {
        return List.of(proposal(read.query(), update, sums, isOnlyUse(read, flows)));
      }
    }
    return List.of();
  }

  private static Proposal proposal(
      Step query, Step update, Map<Integer, Column> sums, boolean dropsQuery) {
    Function<Step, @Nullable String> edit =
        step ->
            step.bound().shape().text().equals(update.bound().shape().text())
                ? inPlace(step, sums)
                : null;
    return Proposal.ofStatements(
        Fix.Kind.IN_PLACE_UPDATE,
        "If the value is read only to compute the new one, let the server compute it"
            + (dropsQuery ? ", and drop the query." : "."),
        List.of(
            new Fix.Edit(
                (dropsQuery ? Drafts.sql(query) + "; " : "") + Drafts.sql(update),
                requireNonNull(edit.apply(update)))),
        drafts ->
            Drafts.edited(
                dropsQuery && Drafts.find(drafts, step -> edit.apply(step) != null) >= 0
                    ? Drafts.without(drafts, query)
                    : drafts,
                update,
                edit));
  }

  /** By their slots, the columns that are assigned what the query showed plus something. */
  private static Map<Integer, Column> sums(StaleRead read, Step update, ValueFlow flows) {
    Map<Integer, Column> sums = new HashMap<>();
    for (Flow flow : flows.into(read.unit().steps().indexOf(update))) {
      BigDecimal added = flow.added();
      for (Assignment assignment : ((Command.Update) update.command()).assignments()) {
        Column column = assignment.target().column();
        if (flow.step() == read.position()
            && added != null
            && added.signum() != 0
            && read.columns().contains(column)
            && assignment.value() instanceof Expression.Literal literal
            && literal.slot() == flow.slot()) {
          sums.put(flow.slot(), column);
        }
      }
    }
    return sums;
  }

  private static boolean isOnlyUse(StaleRead read, ValueFlow flows) {
    int position = read.position();
    return ((Command.Select) read.query().command()).outputs().size() == 1
        && IntStream.range(0, read.unit().steps().size())
                .mapToObj(flows::into)
                .flatMap(List::stream)
                .filter(flow -> flow.step() == position)
                .count()
            == 1;
  }

  private static @Nullable String inPlace(Step update, Map<Integer, Column> sums) {
    Row row = StaleRead.onlyRowOf(update);
    List<Value> literals = update.call().literals();
    return row == null
        ? null
        : update
            .bound()
            .shape()
            .fill(
                slot -> {
                  Column column = sums.get(slot);
                  if (column == null) {
                    return literals.get(slot).sql();
                  }
                  BigDecimal added =
                      literals
                          .get(slot)
                          .toDecimal()
                          .subtract(row.values()[column.position()].toDecimal());
                  return Quoting.name(column.name())
                      + (added.signum() < 0 ? " - " : " + ")
                      + added.abs().toPlainString();
                });
  }
}
