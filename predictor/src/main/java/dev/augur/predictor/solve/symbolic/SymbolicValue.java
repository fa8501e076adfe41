package dev.augur.predictor.solve.symbolic;

import dev.augur.engine.sql.Operator;
import dev.augur.engine.value.Value;
import dev.augur.predictor.solve.logic.Formula;
import dev.augur.predictor.solve.logic.Linear;
import dev.augur.predictor.solve.logic.Model;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A SQL value that depends on the model. */
sealed interface SymbolicValue {
  /** Whether it is identical to the value. */
  Formula is(Value value);

  Value in(Model model);

  /** The same number as a linear term. Only for exact numbers. */
  Sum asSum();

  default boolean isConstant() {
    return this instanceof Cases cases && cases.guards.size() == 1;
  }

  static Cases of(Value value) {
    return new Cases(Map.of(value, Formula.TRUE));
  }

  static SymbolicValue choose(Formula condition, SymbolicValue then, SymbolicValue otherwise) {
    if (condition.isTrue() || condition.isFalse()) {
      return condition.isTrue() ? then : otherwise;
    }
    if (then instanceof Cases first && otherwise instanceof Cases second) {
      Map<Value, Formula> guards = new LinkedHashMap<>();
      first.guards.forEach((value, guard) -> guards.put(value, condition.and(guard)));
      second.guards.forEach(
          (value, guard) -> guards.merge(value, condition.not().and(guard), Formula::or));
      return Cases.of(guards);
    }
    int scale = Math.max(then.asSum().scale, otherwise.asSum().scale);
    return new Sum(
        condition.choose(then.is(Value.NULL), otherwise.is(Value.NULL)),
        Linear.choose(condition, then.asSum().at(scale), otherwise.asSum().at(scale)),
        scale);
  }

  /** Whether two terms of one column are identical. */
  static Formula same(SymbolicValue one, SymbolicValue other) {
    if (one instanceof Cases cases) {
      List<Formula> ways = new ArrayList<>();
      cases.guards.forEach((value, guard) -> ways.add(guard.and(other.is(value))));
      return Formula.any(ways);
    }
    return one.asSum().compare(Operator.NULL_SAFE_EQUAL, other.asSum());
  }

  /** One of a few values, each under its guard. Exactly one guard holds. */
  final class Cases implements SymbolicValue {
    private final Map<Value, Formula> guards;
    private @Nullable Sum sum;

    Cases(Map<Value, Formula> guards) {
      this.guards = guards;
    }

    Map<Value, Formula> guards() {
      return guards;
    }

    static Cases of(Map<Value, Formula> guards) {
      return guards.size() == 1
          ? SymbolicValue.of(guards.keySet().iterator().next())
          : new Cases(guards);
    }

    @Override
    public Formula is(Value value) {
      return guards.getOrDefault(value, Formula.FALSE);
    }

    @Override
    public Value in(Model model) {
      for (Map.Entry<Value, Formula> entry : guards.entrySet()) {
        if (model.holds(entry.getValue())) {
          return entry.getKey();
        }
      }
      throw new IllegalStateException("the model picks none of " + guards.keySet());
    }

    /** Always the same, so that {@code n + 1} is seen to differ from {@code n} by a constant. */
    @Override
    public Sum asSum() {
      if (sum == null) {
        sum = chooseAmongNumbers();
      }
      return sum;
    }

    private Sum chooseAmongNumbers() {
      int scale = 0;
      for (Value value : guards.keySet()) {
        scale = value.isNull() ? scale : Math.max(scale, value.toDecimal().scale());
      }
      Linear units = null;
      for (Map.Entry<Value, Formula> entry : guards.entrySet()) {
        if (!entry.getKey().isNull()) {
          Linear own = Linear.of(entry.getKey().toDecimal().setScale(scale).unscaledValue());
          units = units == null ? own : Linear.choose(entry.getValue(), own, units);
        }
      }
      return new Sum(is(Value.NULL), units == null ? Linear.ZERO : units, scale);
    }
  }

  /** NULL, or an exact number that counts units of ten to the power of minus {@code scale}. */
  record Sum(Formula isNull, Linear units, int scale) implements SymbolicValue {
    @Override
    public Formula is(Value value) {
      return value.isNull() ? isNull : compare(Operator.EQUAL, SymbolicValue.of(value).asSum());
    }

    @Override
    public Value in(Model model) {
      return model.holds(isNull)
          ? Value.NULL
          : Value.of(new BigDecimal(model.valueOf(units), scale));
    }

    @Override
    public Sum asSum() {
      return this;
    }

    /** In units that are at least as fine. */
    Linear at(int finer) {
      return finer == scale ? units : units.times(BigInteger.TEN.pow(finer - scale));
    }

    Sum plus(Sum other) {
      int finer = Math.max(scale, other.scale);
      return new Sum(isNull.or(other.isNull), at(finer).plus(other.at(finer)), finer);
    }

    Sum negated() {
      return new Sum(isNull, Linear.ZERO.minus(units), scale);
    }

    /** Whether the comparison is true, rather than false or NULL. */
    Formula compare(Operator operator, Sum other) {
      int finer = Math.max(scale, other.scale);
      Linear left = at(finer);
      Linear right = other.at(finer);
      Formula holds =
          switch (operator) {
            case EQUAL, NULL_SAFE_EQUAL -> left.equalTo(right);
            case NOT_EQUAL -> left.equalTo(right).not();
            case LESS -> left.below(right);
            case AT_MOST -> left.atMost(right);
            case GREATER -> right.below(left);
            case AT_LEAST -> right.atMost(left);
          };
      holds = Formula.all(isNull.not(), other.isNull.not(), holds);
      return operator == Operator.NULL_SAFE_EQUAL ? holds.or(isNull.and(other.isNull)) : holds;
    }
  }
}
