package dev.augur.engine.bind;

import dev.augur.engine.function.ZoneShift;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.Operator;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds TIMESTAMP columns for a session whose time zone is not the server's. */
final class SessionZone {
  private static final String SHIFT = "AT TIME ZONE";

  private SessionZone() {}

  /** A stored value as the session sees it. */
  static Expression shown(Expression stored, Dialect dialect) {
    ZoneShift shift =
        stored.type().kind() == SqlType.Kind.TIMESTAMP
            ? ZoneShift.toSession(stored.type(), dialect)
            : null;
    return shift == null ? stored : new Expression.Call(SHIFT, List.of(stored), shift);
  }

  /** The stored value behind one that is {@link #shown}. Any other expression is its own. */
  static Expression stored(Expression expression) {
    return shiftOf(expression) == null ? expression : expression.children().get(0);
  }

  /** Compares in the server's zone where it can, so that an index on the column serves. */
  static Expression compare(Operator operator, Expression left, Expression right, Dialect dialect) {
    ZoneShift shift = shiftOf(left) == null ? shiftOf(right) : shiftOf(left);
    return shift == null || !isMoment(left) || !isMoment(right)
        ? Expression.Comparison.of(operator, left, right, dialect)
        : Expression.Comparison.of(
            operator, unshifted(left, shift), unshifted(right, shift), dialect);
  }

  private static boolean isMoment(Expression operand) {
    return operand.type().isString() || operand.type().family() == SqlType.Family.DATE_TIME;
  }

  private static Expression unshifted(Expression operand, ZoneShift shift) {
    return shiftOf(operand) != null
        ? stored(operand)
        : new Expression.Call(
            SHIFT + " OF SERVER", List.of(operand), shift.back(SqlType.dateTime(6)));
  }

  private static @Nullable ZoneShift shiftOf(Expression expression) {
    return expression instanceof Expression.Call call && call.name().equals(SHIFT)
        ? (ZoneShift) call.function()
        : null;
  }
}
