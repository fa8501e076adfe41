package dev.augur.engine.bind;

import dev.augur.engine.sql.Expression;
import dev.augur.engine.value.NotModelled;
import java.util.List;
import java.util.function.Supplier;

/**
 * Refuses a statement that is too deep or too large. Views, common tables and {@code BETWEEN} use
 * their parts more than once, so a short text can stand for a huge tree.
 */
final class Budget {
  private static final int DEEPEST = 500;
  private static final int MOST_OPERATIONS = 200_000;
  private static final int MOST_QUERIES = 2_000;

  private int depth;
  private int operations;
  private int queries;

  <T> T operation(Supplier<T> binder) {
    refuseIf(++depth > DEEPEST || ++operations > MOST_OPERATIONS);
    T bound = binder.get();
    depth--;
    return bound;
  }

  <T> T query(Supplier<T> binder) {
    refuseIf(++queries > MOST_QUERIES);
    return operation(binder);
  }

  /** Checks expressions before anything else walks them. */
  static void check(List<Expression> expressions) {
    new Budget().walk(expressions);
  }

  private void walk(List<Expression> expressions) {
    for (Expression expression : expressions) {
      List<Expression> children = expression.children();
      if (!children.isEmpty()) {
        refuseIf(++depth > DEEPEST || ++operations > MOST_OPERATIONS);
        walk(children);
        depth--;
      }
    }
  }

  private static void refuseIf(boolean exceeded) {
    if (exceeded) {
      throw new NotModelled(
          "a statement of more than 200,000 operations or 2,000 queries, or more than 500 deep");
    }
  }
}
