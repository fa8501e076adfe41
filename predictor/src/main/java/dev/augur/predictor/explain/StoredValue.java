package dev.augur.predictor.explain;

import dev.augur.engine.schema.Column;
import dev.augur.engine.sql.Assignment;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.value.Value;
import dev.augur.predictor.infer.Flow;
import dev.augur.predictor.infer.LiteralUse;
import dev.augur.predictor.infer.Origin;
import dev.augur.predictor.window.Move;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A value of the read, or one computed from it, is stored, and a serial order stores another: the
 * lost update, the whole row that is saved back, the recounted total.
 */
final class StoredValue implements BearingRule {
  @Override
  public Optional<Bearing> apply(Encounter encounter) {
    Scene scene = encounter.scene();
    Set<Column> sources = new LinkedHashSet<>();
    List<Expression.ColumnRef> targets = new ArrayList<>();
    for (int later : scene.after(encounter.at())) {
      Move write = scene.move(later);
      if (!write.step().writes()) {
        continue;
      }
      for (Flow flow : scene.flowsInto(later)) {
        if (scene.sourceOf(later, flow) == encounter.at()
            && flow.source() instanceof Flow.Shown shown
            && isChanged(encounter, shown)) {
          Column source = originOf(encounter, shown);
          Expression.ColumnRef target = targetOf(scene, write, flow);
          if (target != null && counts(encounter, flow, source, target) && isWrong(scene, target)) {
            targets.add(target);
            Optional.ofNullable(source).ifPresent(sources::add);
          }
        }
      }
      if (fillsVariable(encounter.reader())) {
        assignedFrom(write, Expression.Variable.class::isInstance)
            .filter(target -> isWrong(scene, target))
            .forEach(targets::add);
      }
    }
    if (targets.isEmpty()) {
      return Optional.empty();
    }
    List<Column> columns =
        encounter.decidesMatch()
            ? List.of()
            : sources.isEmpty() ? encounter.columns() : List.copyOf(sources);
    return Optional.of(
        new Bearing(
            Bearing.Use.STORED,
            "A value from the stale read is stored, and no serial order leaves the same rows.",
            columns,
            targets));
  }

  private static boolean isChanged(Encounter encounter, Flow.Shown shown) {
    Value raced = shown.valueIn(encounter.reader().outcome());
    return raced != null
        && encounter.scene().serialOutcomes(encounter.at()).stream()
            .map(shown::valueIn)
            .anyMatch(serial -> serial != null && !serial.equals(raced));
  }

  /** The column of the edge's table that the output shows. */
  private static @Nullable Column originOf(Encounter encounter, Flow.Shown shown) {
    for (Origin origin : encounter.scene().inference().origins(encounter.reader().step())) {
      if (origin.output() == shown.output()
          && origin.column().access() == encounter.subject().access()) {
        return origin.column().column();
      }
    }
    return null;
  }

  private static Expression.@Nullable ColumnRef targetOf(Scene scene, Move write, Flow flow) {
    for (LiteralUse use : scene.inference().literalUses(write.step())) {
      if (use.slot() == flow.slot() && use.role() == LiteralUse.Role.ASSIGNED) {
        return use.target();
      }
    }
    return assignedFrom(
            write,
            part -> part instanceof Expression.Literal literal && literal.slot() == flow.slot())
        .findFirst()
        .orElse(null);
  }

  /** A stamp that is only written back does not, nor does a status that seems to be added to. */
  private static boolean counts(
      Encounter encounter, Flow flow, @Nullable Column source, Expression.ColumnRef target) {
    if (flow.added() != null && ColumnRoles.holdsStates(target.column())) {
      return false;
    }
    return encounter.decidesMatch()
        || (source != null
            && (target.column().equals(source)
                    ? encounter.columns()
                    : encounter.subject().columns())
                .contains(source));
  }

  /** A witness that sends its statements as recorded cannot show the damage. */
  private static boolean isWrong(Scene scene, Expression.ColumnRef target) {
    return (scene.aftermath().leavesWrongRows()
            && scene.aftermath().orders().stream()
                .flatMap(order -> order.differences().stream())
                .anyMatch(difference -> WrongRows.concerns(difference, target)))
        || !scene.followsFlows();
  }

  private static boolean fillsVariable(Move reader) {
    return reader.call().command() instanceof Command.Select select
        && select.expressions().stream()
            .anyMatch(top -> top.contains(Expression.SetVariable.class::isInstance));
  }

  /** The columns to which the write gives a value that holds such a part. */
  private static Stream<Expression.ColumnRef> assignedFrom(Move write, Predicate<Expression> part) {
    List<Assignment> assignments = new ArrayList<>();
    if (write.call().command() instanceof Command.Update update) {
      assignments.addAll(update.assignments());
    } else if (write.call().command() instanceof Command.Insert insert) {
      assignments.addAll(insert.updates());
      for (List<Expression> row : insert.rows()) {
        for (int at = 0; at < row.size(); at++) {
          assignments.add(
              new Assignment(
                  new Expression.ColumnRef(insert.target(), insert.columns().get(at)),
                  row.get(at)));
        }
      }
    }
    return assignments.stream().filter(each -> each.value().contains(part)).map(Assignment::target);
  }
}
