package dev.augur.predictor.fix;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.schema.Column;
import dev.augur.engine.sql.Assignment;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.value.Value;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.result.Fix;
import dev.augur.trace.text.Quoting;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A lookup that finds no row, and the insert after it, become one INSERT ... ON DUPLICATE KEY
 * UPDATE.
 */
final class Upsert implements Remedy {
  @Override
  public List<Proposal> propose(Defect defect) {
    Lookup lookup = defect.reads().isEmpty() ? null : Lookup.of(defect.reads().get(0));
    if (lookup == null || !isLastPlainWrite(lookup)) {
      return List.of();
    }
    Step query = lookup.read().query();
    List<String> updates = updates(lookup, defect);
    Function<Step, @Nullable String> upsert =
        insert -> new Clauses(Drafts.sql(insert)).withUpdates(updates);
    Proposal proposal =
        Proposal.ofStatements(
            Fix.Kind.UPSERT,
            "Drop the lookup, and let one statement insert the row or else update it.",
            List.of(
                new Fix.Edit(
                    Drafts.sql(query) + "; " + Drafts.sql(lookup.insert()),
                    requireNonNull(upsert.apply(lookup.insert())))),
            drafts ->
                Drafts.find(drafts, step -> Drafts.isSameCode(step, lookup.insert())) < 0
                    ? drafts
                    : Drafts.edited(Drafts.without(drafts, query), lookup.insert(), upsert));
    if (lookup.isEnforced()) {
      return List.of(proposal);
    }
    return Stream.ofNullable(UniqueIndex.on(lookup, defect.recording()))
        .map(index -> index.and(proposal))
        .toList();
  }

  /**
   * After an upsert both units go on, so the row must not be what lets a unit write anything else.
   */
  private static boolean isLastPlainWrite(Lookup lookup) {
    Command.Insert insert = (Command.Insert) lookup.insert().command();
    return insert.query() == null
        && insert.onDuplicate() == Command.Insert.OnDuplicate.FAIL
        && lookup.read().later().stream().filter(Step::writes).allMatch(lookup.insert()::equals);
  }

  /**
   * What the recording does where the same lookup finds its row. If that is nothing, so is this.
   */
  private static List<String> updates(Lookup lookup, Defect defect) {
    List<Step> steps = defect.recording().steps();
    for (Step step : steps) {
      if (!step.outcome().reads().isEmpty() && Drafts.isSameCode(step, lookup.read().query())) {
        Step next =
            steps.subList(step.number(), steps.size()).stream()
                .filter(
                    later -> later.session() == step.session() && later.footprint().touchesTables())
                .findFirst()
                .orElse(step);
        if (next.command() instanceof Command.Update update
            && StaleRead.onlyRowOf(next) != null
            && update.targets().get(0).table() == lookup.table()) {
          return updatesLike(next, update, lookup);
        }
      }
    }
    Column key = lookup.table().autoIncrementColumn();
    String name = Quoting.name((key == null ? lookup.columns().get(0) : key).name());
    return List.of(name + " = " + (key == null ? name : "LAST_INSERT_ID(" + name + ")"));
  }

  /** A number that grew by just what the insert starts with is a counter. */
  private static List<String> updatesLike(Step step, Command.Update update, Lookup lookup) {
    List<String> written = new Clauses(Drafts.sql(step)).assignments();
    Value[] before = requireNonNull(StaleRead.onlyRowOf(step)).values();
    Value[] inserted = lookup.insert().outcome().writes().get(0).row().values();
    List<String> updates = new ArrayList<>();
    for (Assignment assignment : update.assignments()) {
      Column column = assignment.target().column();
      String name = Quoting.name(column.name());
      if (assignment.value() instanceof Expression.Literal literal) {
        BigDecimal added =
            step.call()
                .literals()
                .get(literal.slot())
                .toDecimal()
                .subtract(before[column.position()].toDecimal());
        boolean counts =
            column.type().isNumeric()
                && added.signum() != 0
                && added.compareTo(inserted[column.position()].toDecimal()) == 0;
        updates.add(name + " = " + (counts ? name + " + " : "") + "VALUES(" + name + ")");
      } else {
        updates.add(Clauses.unqualified(written.get(updates.size())));
      }
    }
    return updates;
  }
}
