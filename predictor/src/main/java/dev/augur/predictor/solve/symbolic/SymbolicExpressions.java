package dev.augur.predictor.solve.symbolic;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.evaluate.Evaluator;
import dev.augur.engine.evaluate.Row;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.Operator;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.value.SqlError;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;
import dev.augur.predictor.solve.logic.Formula;
import dev.augur.predictor.solve.program.ProgramStatement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Expressions on symbolic rows. The evaluator computes each case of a few candidates; only exact
 * arithmetic and its comparisons become linear terms.
 */
final class SymbolicExpressions {
  private static final int FEW = 16;
  private static final int MOST = 4096;

  private final Evaluator evaluator;
  private final Map<TableAccess, RowView> rows = new HashMap<>();
  private final Map<Integer, SymbolicValue> aggregates = new HashMap<>();

  SymbolicExpressions(ProgramStatement statement) {
    evaluator = Evaluator.withoutStore(statement.call().literals());
  }

  SymbolicExpressions on(TableAccess access, RowView row) {
    rows.put(access, row);
    return this;
  }

  void give(Expression.AggregateCall call, SymbolicValue value) {
    aggregates.put(call.slot(), value);
  }

  static boolean isExact(SqlType type) {
    return (type.isInteger() || type.kind() == SqlType.Kind.DECIMAL)
        && type.kind() != SqlType.Kind.BIT
        && type.kind() != SqlType.Kind.YEAR;
  }

  static List<Expression.ColumnRef> columnsOf(Expression expression) {
    List<Expression.ColumnRef> columns = new ArrayList<>();
    expression.walk(
        part -> {
          if (part instanceof Expression.ColumnRef column) {
            columns.add(column);
          }
        });
    return columns;
  }

  Formula allHold(List<Expression> conditions) {
    Formula all = Formula.TRUE;
    for (int at = 0; at < conditions.size() && !all.isFalse(); at++) {
      all = all.and(has(true, conditions.get(at)));
    }
    return all;
  }

  /** Whether the condition is true, or whether it is false. NULL is neither. */
  private Formula has(boolean truth, Expression condition) {
    if (condition instanceof Expression.Not not) {
      return has(!truth, not.operand());
    }
    List<Formula> parts = new ArrayList<>();
    if (condition instanceof Expression.And || condition instanceof Expression.Or) {
      condition.children().forEach(child -> parts.add(has(truth, child)));
      return condition instanceof Expression.And == truth ? Formula.all(parts) : Formula.any(parts);
    }
    SymbolicValue.Cases cases = split(condition, MOST);
    if (cases != null) {
      cases
          .guards()
          .forEach(
              (value, guard) ->
                  parts.add((truth ? value.isTrue() : value.isFalse()) ? guard : Formula.FALSE));
      return parts.stream().noneMatch(Formula::isFalse) ? Formula.TRUE : Formula.any(parts);
    }
    if (condition instanceof Expression.IsNull test) {
      return valueOf(test.operand()).is(Value.NULL).iff(Formula.of(truth));
    }
    if (condition instanceof Expression.Comparison comparison) {
      return compare(truth, comparison.operator(), comparison.left(), comparison.right());
    }
    if (condition instanceof Expression.InList list) {
      for (Expression candidate : list.candidates()) {
        parts.add(compare(truth, Operator.EQUAL, list.operand(), candidate));
      }
      return truth ? Formula.any(parts) : Formula.all(parts);
    }
    return linear(condition)
        .compare(
            truth ? Operator.NOT_EQUAL : Operator.EQUAL, SymbolicValue.of(Value.of(0)).asSum());
  }

  private Formula compare(boolean truth, Operator operator, Expression left, Expression right) {
    if (!truth && operator == Operator.NULL_SAFE_EQUAL) {
      return compare(true, operator, left, right).not();
    }
    return linear(left).compare(truth ? operator : operator.negated(), linear(right));
  }

  SymbolicValue valueOf(Expression expression) {
    SymbolicValue term = lookUp(expression);
    if (term == null) {
      term = split(expression, expression instanceof Expression.Arithmetic ? FEW : MOST);
    }
    return term == null ? numberOf(expression) : term;
  }

  /** As {@link #valueOf}, but linear where possible, so that a counter's values are not listed. */
  SymbolicValue numberOf(Expression expression) {
    SymbolicValue.Cases constant = split(expression, 1);
    if (constant != null) {
      return constant;
    }
    try {
      return linear(expression);
    } catch (Inexpressible notLinear) {
      return casesOf(expression);
    }
  }

  SymbolicValue.Cases casesOf(Expression expression) {
    SymbolicValue.Cases cases = split(expression, MOST);
    if (cases == null) {
      throw new Inexpressible();
    }
    return cases;
  }

  private @Nullable SymbolicValue lookUp(Expression expression) {
    if (expression instanceof Expression.ColumnRef column) {
      return requireNonNull(rows.get(column.access())).cell(column.column().position());
    }
    return expression instanceof Expression.AggregateCall call ? aggregates.get(call.slot()) : null;
  }

  private SymbolicValue.Sum linear(Expression expression) {
    if (!isExact(expression.type()) && expression.type().kind() != SqlType.Kind.NULL) {
      throw new Inexpressible();
    }
    SymbolicValue known = lookUp(expression);
    if (known == null) {
      known = split(expression, 1);
    }
    if (known != null) {
      return known.asSum();
    }
    if (expression instanceof Expression.Call call
        && (call.name().equals("COALESCE") || call.name().equals("IFNULL"))) {
      SymbolicValue first = SymbolicValue.of(Value.NULL);
      for (Expression operand : call.children()) {
        first = SymbolicValue.choose(first.is(Value.NULL), linear(operand), first);
      }
      return first.asSum();
    }
    if (expression instanceof Expression.Arithmetic arithmetic
        && List.of("+", "-", "*").contains(arithmetic.operator())) {
      SymbolicValue.Sum left = linear(arithmetic.left());
      SymbolicValue.Sum right = linear(arithmetic.right());
      return switch (arithmetic.operator()) {
        case "+" -> left.plus(right);
        case "-" -> left.plus(right.negated());
        default -> left.units().isConstant() ? times(right, left) : times(left, right);
      };
    }
    return casesOf(expression).asSum();
  }

  private static SymbolicValue.Sum times(SymbolicValue.Sum term, SymbolicValue.Sum factor) {
    if (!factor.units().isConstant()) {
      throw new Inexpressible();
    }
    return new SymbolicValue.Sum(
        term.isNull().or(factor.isNull()),
        term.units().times(factor.units().constant()),
        term.scale() + factor.scale());
  }

  /** The evaluator's value in each case, or null if there are more cases than {@code most}. */
  private SymbolicValue.@Nullable Cases split(Expression expression, int most) {
    if (expression.contains(part -> part instanceof Expression.AggregateCall)) {
      return null;
    }
    List<Expression.ColumnRef> columns = new ArrayList<>();
    List<SymbolicValue> terms = new ArrayList<>();
    for (Expression.ColumnRef column : columnsOf(expression)) {
      if (columns.stream().noneMatch(other -> sameColumn(column, other))) {
        columns.add(column);
        terms.add(requireNonNull(lookUp(column)));
      }
    }
    if (Combinations.count(terms) > most) {
      return null;
    }
    Map<Value, Formula> guards = new LinkedHashMap<>();
    for (Combinations.Combination combination : Combinations.of(terms)) {
      guards.merge(
          evaluate(expression, columns, combination.values()), combination.guard(), Formula::or);
    }
    return SymbolicValue.Cases.of(guards);
  }

  private static boolean sameColumn(Expression.ColumnRef one, Expression.ColumnRef other) {
    return one.access().equals(other.access())
        && one.column().position() == other.column().position();
  }

  private Value evaluate(
      Expression expression, List<Expression.ColumnRef> columns, List<Value> values) {
    Map<TableAccess, Value[]> partial = new HashMap<>();
    for (int at = 0; at < values.size(); at++) {
      TableAccess access = columns.get(at).access();
      Value[] row =
          partial.computeIfAbsent(access, unused -> new Value[access.table().columns().size()]);
      row[columns.get(at).column().position()] = values.get(at);
    }
    partial.forEach((access, row) -> evaluator.with(access, Row.of(row)));
    try {
      return evaluator.evaluate(expression);
    } catch (SqlError error) {
      throw new Inexpressible();
    }
  }
}
