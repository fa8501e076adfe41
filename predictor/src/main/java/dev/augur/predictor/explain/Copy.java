package dev.augur.predictor.explain;

import dev.augur.engine.schema.Column;
import dev.augur.engine.sql.Assignment;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.value.Value;
import dev.augur.predictor.infer.Flow;
import dev.augur.predictor.infer.Origin;
import dev.augur.predictor.window.Move;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A value that a unit takes from a query and stores, where a serial order would give it another.
 *
 * @param source the column of the edge's table that it comes from, if it is one
 * @param computed whether something is added to it
 */
record Copy(@Nullable Column source, Expression.ColumnRef target, boolean computed, Move write) {
  /** Those that come from the edge's query, through the application or a variable. */
  static List<Copy> allOf(Encounter encounter) {
    Scene scene = encounter.scene();
    List<Copy> copies = new ArrayList<>();
    boolean fillsVariable = fillsVariable(encounter.reader());
    for (int later : scene.after(encounter.at())) {
      Move write = scene.move(later);
      Map<Integer, Flow> changed = new HashMap<>();
      for (Flow flow : write.step().writes() ? scene.flowsInto(later) : List.<Flow>of()) {
        if (scene.sourceOf(later, flow) == encounter.at()
            && flow.source() instanceof Flow.Answer shown
            && isChanged(encounter, shown)) {
          changed.put(flow.slot(), flow);
        }
      }
      if (!changed.isEmpty()) {
        copies.addAll(through(changed, write, encounter));
      }
      if (fillsVariable) {
        assignmentsOf(write).stream()
            .filter(each -> each.value().contains(Expression.Variable.class::isInstance))
            .map(Assignment::target)
            .forEach(
                target ->
                    encounter
                        .columns()
                        .forEach(source -> copies.add(new Copy(source, target, true, write))));
      }
    }
    return copies;
  }

  /** A bulk update has a flow for each row, and they all make the same copy. */
  private static List<Copy> through(Map<Integer, Flow> bySlot, Move write, Encounter encounter) {
    List<Copy> copies = new ArrayList<>();
    Set<List<Object>> known = new HashSet<>();
    for (Assignment assignment : assignmentsOf(write)) {
      assignment
          .value()
          .walk(
              part -> {
                Flow flow =
                    part instanceof Expression.Literal literal ? bySlot.get(literal.slot()) : null;
                if (flow != null
                    && flow.source() instanceof Flow.Answer shown
                    && known.add(
                        List.of(
                            shown instanceof Flow.Shown cell ? cell.output() : shown,
                            assignment.target(),
                            flow.added() != null))) {
                  copies.add(
                      new Copy(
                          originOf(encounter, shown),
                          assignment.target(),
                          flow.added() != null,
                          write));
                }
              });
    }
    return copies;
  }

  /** Whether an update puts the value back where it came from. */
  boolean savesBack() {
    return !computed
        && target.column().equals(source)
        && write.call().command() instanceof Command.Update;
  }

  private static boolean isChanged(Encounter encounter, Flow.Answer shown) {
    Value raced = shown.valueIn(encounter.reader().outcome());
    return raced != null
        && encounter.scene().serialOutcomes(encounter.at()).stream()
            .map(shown::valueIn)
            .anyMatch(serial -> serial != null && !serial.equals(raced));
  }

  /** The column of the edge's table that the value rests on; of several, one that changes. */
  private static @Nullable Column originOf(Encounter encounter, Flow.Answer shown) {
    return encounter.scene().inference().origins(encounter.reader().step()).stream()
        .filter(origin -> shown.uses(origin.output()))
        .map(Origin::column)
        .filter(column -> column.access() == encounter.subject().access())
        .map(Expression.ColumnRef::column)
        .max(Comparator.comparing(encounter.subject().columns()::contains))
        .orElse(null);
  }

  private static boolean fillsVariable(Move reader) {
    return reader.call().command() instanceof Command.Select select
        && select.expressions().stream()
            .anyMatch(top -> top.contains(Expression.SetVariable.class::isInstance));
  }

  private static List<Assignment> assignmentsOf(Move write) {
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
    return assignments;
  }
}
