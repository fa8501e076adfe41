package dev.augur.engine.evaluate;

import dev.augur.engine.function.Aggregate;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.value.Value;
import java.util.ArrayList;
import java.util.List;

/** One aggregate of one group, with its own {@code ORDER BY}. */
final class Fold {
  @SuppressWarnings("ArrayRecordComponent")
  private record Input(Value[] sortKey, Value[] arguments) {}

  private final Expression.AggregateCall aggregate;
  private final Aggregate.Accumulator accumulator;

  private final List<Input> unsorted = new ArrayList<>();

  Fold(Expression.AggregateCall aggregate) {
    this.aggregate = aggregate;
    accumulator = aggregate.function().start();
  }

  void add(Evaluation run) {
    Value[] arguments = run.evaluate(aggregate.arguments());

    if (aggregate.orderBy().isEmpty()) {
      accumulator.add(arguments);
    } else {
      unsorted.add(new Input(Keys.sortKey(run, aggregate.orderBy()), arguments));
    }
  }

  Value result() {
    unsorted.sort((a, b) -> Keys.compare(aggregate.orderBy(), a.sortKey(), b.sortKey()));
    unsorted.forEach(input -> accumulator.add(input.arguments()));
    unsorted.clear();
    return accumulator.result();
  }
}
