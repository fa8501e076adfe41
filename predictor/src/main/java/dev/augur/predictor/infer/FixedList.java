package dev.augur.predictor.infer;

import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Expression;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * {@code status IN ('new', 'paid')} is written in the code, even if the unit has just read one of
 * the two. A list that came from responses came from them whole, unless it is one of keys.
 *
 * @param slots those of the list's literals
 */
record FixedList(Set<Integer> slots) {
  /** The statement's lists for columns that are no keys. */
  static List<FixedList> allOf(Command.Data command) {
    List<FixedList> lists = new ArrayList<>();
    Consumer<Expression> visitor =
        part -> {
          if (part instanceof Expression.InList list
              && list.operand() instanceof Expression.ColumnRef column
              && !References.holdsKeys(column)) {
            Set<Integer> slots = new HashSet<>();
            for (Expression candidate : list.candidates()) {
              if (candidate instanceof Expression.Literal literal) {
                slots.add(literal.slot());
              }
            }
            lists.add(new FixedList(slots));
          }
        };
    command.expressions().forEach(top -> top.walk(visitor));
    return lists;
  }

  /** Removes the flows into this list, unless they fill it. */
  void dropPartial(List<Flow> flows) {
    Predicate<Flow> intoList = flow -> slots.contains(flow.slot());
    if (flows.stream().filter(intoList).count() < slots.size()) {
      flows.removeIf(intoList);
    }
  }
}
