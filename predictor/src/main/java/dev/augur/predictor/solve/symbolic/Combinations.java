package dev.augur.predictor.solve.symbolic;

import dev.augur.engine.value.Value;
import dev.augur.predictor.solve.logic.Formula;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Every way to pick one case from each of some terms. */
final class Combinations {
  private Combinations() {}

  /** The values picked, and the condition under which they are the terms'. */
  record Combination(Formula guard, List<Value> values) {}

  /** How many there are; infinite if a term is linear. */
  static double count(List<SymbolicValue> terms) {
    double count = 1;
    for (SymbolicValue term : terms) {
      count *=
          term instanceof SymbolicValue.Cases cases
              ? cases.guards().size()
              : Double.POSITIVE_INFINITY;
    }
    return count;
  }

  static List<Combination> of(List<SymbolicValue> terms) {
    List<Combination> all = new ArrayList<>();
    extend(terms, new Value[terms.size()], 0, Formula.TRUE, all);
    return all;
  }

  private static void extend(
      List<SymbolicValue> terms, Value[] picked, int from, Formula guard, List<Combination> all) {
    for (int at = from; at < picked.length; at++) {
      Map<Value, Formula> guards = ((SymbolicValue.Cases) terms.get(at)).guards();
      for (Map.Entry<Value, Formula> entry : guards.entrySet()) {
        picked[at] = entry.getKey();
        if (guards.size() > 1) {
          extend(terms, picked, at + 1, guard.and(entry.getValue()), all);
        }
      }
      if (guards.size() > 1) {
        return;
      }
    }
    all.add(new Combination(guard, List.of(picked)));
  }
}
