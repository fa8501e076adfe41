package dev.augur.predictor.infer;

import dev.augur.engine.sql.Assignment;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Expression;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a statement does with one of its literals. {@code target} is null just for {@link
 * Role#OTHER}.
 */
public record LiteralUse(int slot, Role role, Expression.@Nullable ColumnRef target) {
  /** How the literal meets its column. */
  public enum Role {
    /** {@code =}, {@code <>} or {@code IN}. */
    COMPARED,
    /** One end of a range. */
    BOUND,
    ASSIGNED,
    /** It meets no column directly. */
    OTHER
  }

  /** One use for each slot of the statement that it evaluates, in order. */
  static List<LiteralUse> allOf(Command command) {
    Map<Integer, LiteralUse> uses = new TreeMap<>();
    if (command instanceof Command.Data data) {
      addAssigned(data, uses);
      data.expressions().forEach(top -> top.walk(part -> addCompared(part, uses)));
    }
    return List.copyOf(uses.values());
  }

  private static void addAssigned(Command.Data command, Map<Integer, LiteralUse> uses) {
    List<Assignment> assignments = List.of();
    if (command instanceof Command.Update update) {
      assignments = update.assignments();
    } else if (command instanceof Command.Insert insert) {
      assignments = insert.updates();
      for (List<Expression> row : insert.rows()) {
        for (int at = 0; at < row.size(); at++) {
          add(
              new Expression.ColumnRef(insert.target(), insert.columns().get(at)),
              base(row.get(at)),
              Role.ASSIGNED,
              uses);
        }
      }
    }
    for (Assignment assignment : assignments) {
      CaseArms.of(assignment)
          .forEach(arm -> add(assignment.target(), arm.value(), Role.ASSIGNED, uses));
    }
    assignments.forEach(
        assignment -> add(assignment.target(), base(assignment.value()), Role.ASSIGNED, uses));
  }

  /**
   * {@code SET balance = 100 - 30} leaves the sum to the server, but the 100 is as stale as a 70.
   */
  private static Expression base(Expression value) {
    return value instanceof Expression.Arithmetic sum
            && !sum.right().contains(Expression.ColumnRef.class::isInstance)
        ? base(sum.left())
        : value;
  }

  private static void addCompared(Expression part, Map<Integer, LiteralUse> uses) {
    if (part instanceof Expression.Comparison comparison) {
      Role role =
          switch (comparison.operator()) {
            case EQUAL, NULL_SAFE_EQUAL, NOT_EQUAL -> Role.COMPARED;
            default -> Role.BOUND;
          };
      add(comparison.left(), comparison.right(), role, uses);
      add(comparison.right(), comparison.left(), role, uses);
    } else if (part instanceof Expression.InList list) {
      list.candidates().forEach(candidate -> add(list.operand(), candidate, Role.COMPARED, uses));
    } else if (part instanceof Expression.Literal literal) {
      uses.putIfAbsent(literal.slot(), new LiteralUse(literal.slot(), Role.OTHER, null));
    }
  }

  private static void add(
      Expression column, Expression value, Role role, Map<Integer, LiteralUse> uses) {
    if (column instanceof Expression.ColumnRef target
        && value instanceof Expression.Literal literal) {
      uses.putIfAbsent(literal.slot(), new LiteralUse(literal.slot(), role, target));
    }
  }
}
