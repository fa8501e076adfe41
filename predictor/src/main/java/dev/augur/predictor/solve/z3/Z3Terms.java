package dev.augur.predictor.solve.z3;

import com.microsoft.z3.Native;
import dev.augur.predictor.solve.logic.Formula;
import dev.augur.predictor.solve.logic.Linear;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Formulas as terms of one Z3 context. It keeps to differences of two integers where it can, since
 * Z3 decides those many times faster than linear arithmetic.
 */
final class Z3Terms {
  /** Numbers count from this, since Z3's models of differences do not keep its own zero at 0. */
  final Linear.Unknown origin = new Linear.Variable();

  private final long context;
  private final long truthSort;
  private final long integerSort;
  private final IdentityHashMap<Object, Long> translated = new IdentityHashMap<>();
  private final Deque<Supplier<Formula>> axioms = new ArrayDeque<>();
  private final Map<Map<Linear.Unknown, BigInteger>, Linear> totals = new HashMap<>();
  private boolean differencesOnly = true;
  private int names;

  Z3Terms(long context) {
    this.context = context;
    truthSort = Native.mkBoolSort(context);
    integerSort = Native.mkIntSort(context);
  }

  long originIsZero() {
    return Native.mkEq(context, of(origin), number(BigInteger.ZERO));
  }

  boolean areDifferencesOnly() {
    return differencesOnly;
  }

  /** Null unless a translated formula mentions it. */
  @Nullable Long ofVariable(Object variable) {
    return translated.get(variable);
  }

  /** What one of the variables that have been mentioned means; null once all have been given. */
  @Nullable Formula takeAxiom() {
    return axioms.isEmpty() ? null : axioms.remove().get();
  }

  long of(Formula formula) {
    Long known = translated.get(formula);
    if (known != null) {
      return known;
    }
    long term;
    if (formula instanceof Formula.Not not) {
      term =
          not.operand instanceof Formula.All all && !all.operands.isEmpty()
              ? Native.mkOr(context, all.operands.size(), of(all.operands, true))
              : Native.mkNot(context, of(not.operand));
    } else if (formula instanceof Formula.All all) {
      term =
          all.operands.isEmpty()
              ? Native.mkTrue(context)
              : Native.mkAnd(context, all.operands.size(), of(all.operands, false));
    } else if (formula instanceof Formula.Sign sign) {
      term = comparison(sign);
    } else {
      term = variable(truthSort);
      if (formula instanceof Formula.Defined defined) {
        axioms.add(defined::axiom);
      }
    }
    translated.put(formula, term);
    return term;
  }

  private long[] of(List<Formula> formulas, boolean negated) {
    long[] terms = new long[formulas.size()];
    for (int at = 0; at < terms.length; at++) {
      terms[at] = of(negated ? formulas.get(at).not() : formulas.get(at));
    }
    return terms;
  }

  private long comparison(Formula.Sign sign) {
    Linear term = isDifference(sign.term) ? sign.term : asRunningTotal(sign.term);
    differencesOnly &= isDifference(term);
    long[] products = new long[term.factors().size() + 1];
    int at = 0;
    BigInteger balance = BigInteger.ZERO;
    for (Map.Entry<Linear.Unknown, BigInteger> entry : term.factors().entrySet()) {
      products[at++] = times(entry.getValue(), of(entry.getKey()));
      balance = balance.add(entry.getValue());
    }
    if (balance.signum() != 0) {
      products[at++] = times(balance.negate(), of(origin));
    }
    long left = Native.mkAdd(context, at, products);
    long right = number(term.constant().negate());
    long atMost = Native.mkLe(context, left, right);
    return sign.orNegative
        ? atMost
        : Native.mkAnd(context, 2, new long[] {atMost, Native.mkGe(context, left, right)});
  }

  private static boolean isDifference(Linear term) {
    int balance = 0;
    for (BigInteger factor : term.factors().values()) {
      if (!factor.abs().equals(BigInteger.ONE)) {
        return false;
      }
      balance += factor.signum();
    }
    return term.factors().size() == 1 || (term.factors().size() == 2 && balance == 0);
  }

  /** Each total differs from the one before by a constant or by nothing. Other terms stay. */
  private Linear asRunningTotal(Linear term) {
    return totals
        .computeIfAbsent(
            term.factors(),
            factors -> {
              Linear sum = new Linear(factors, BigInteger.ZERO);
              List<WeightedSum.Part> parts = WeightedSum.partsOf(sum);
              if (parts == null || parts.isEmpty()) {
                return sum;
              }
              Linear total = Linear.ZERO;
              for (WeightedSum.Part part : parts) {
                Linear added = total.plus(Linear.of(part.weight()));
                Linear next = Linear.choose(part.condition(), added, total);
                // The bounds hold before the condition is decided, and so cut the search short.
                Formula between =
                    part.weight().signum() > 0
                        ? total.atMost(next).and(next.atMost(added))
                        : added.atMost(next).and(next.atMost(total));
                axioms.add(() -> between);
                total = next;
              }
              return total.isConstant() ? sum : total;
            })
        .plus(Linear.of(term.constant()));
  }

  private long times(BigInteger factor, long unknown) {
    return factor.equals(BigInteger.ONE)
        ? unknown
        : Native.mkMul(context, 2, new long[] {number(factor), unknown});
  }

  private long of(Linear.Unknown unknown) {
    Long known = translated.get(unknown);
    if (known != null) {
      return known;
    }
    long term = unknown instanceof Linear.Choice choice ? of(choice.value) : variable(integerSort);
    axioms.add(unknown::axiom);
    translated.put(unknown, term);
    return term;
  }

  private long number(BigInteger value) {
    return value.bitLength() < Long.SIZE
        ? Native.mkInt64(context, value.longValue(), integerSort)
        : Native.mkNumeral(context, value.toString(), integerSort);
  }

  private long variable(long sort) {
    return Native.mkConst(context, Native.mkIntSymbol(context, names++), sort);
  }
}
