package dev.augur.engine.function;

import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.SqlType.Kind;
import dev.augur.engine.value.Value;
import java.util.function.UnaryOperator;

/** Compares the values of two types, neither of them NULL, as {@code =} and {@code <} do. */
public final class Comparer {
  private final SqlType leftType;
  private final SqlType domain;
  private final UnaryOperator<Value> left;
  private final UnaryOperator<Value> right;

  Comparer(
      SqlType leftType, SqlType domain, UnaryOperator<Value> left, UnaryOperator<Value> right) {
    this.leftType = leftType;
    this.domain = domain;
    this.left = left;
    this.right = right;
  }

  /** The type to which both sides are converted. */
  public SqlType domain() {
    return domain;
  }

  public int compare(Value leftValue, Value rightValue) {
    return domain.compare(left.apply(leftValue), right.apply(rightValue));
  }

  /** A hash key that equals the {@link #rightKey} of exactly the values that compare as equal. */
  public Object leftKey(Value leftValue) {
    return domain.key(left.apply(leftValue));
  }

  public Object rightKey(Value rightValue) {
    return domain.key(right.apply(rightValue));
  }

  /** Whether an index on the left side can serve a range of this comparison. */
  public boolean ordersLikeLeft() {
    return equatesLikeLeft() && leftType.kind() != Kind.ENUM && leftType.kind() != Kind.SET;
  }

  /** Whether an index on the left side can serve an equality. An ENUM's serves nothing more. */
  public boolean equatesLikeLeft() {
    return equatesLike(leftType);
  }

  /** Whether values of one side's type are told apart here just as that type tells them apart. */
  public boolean equatesLike(SqlType side) {
    if (side.isString()) {
      return domain.isString() && domain.collation().equals(side.collation());
    }
    return side.isNumeric() ? domain.isNumeric() : domain.family() == side.family();
  }

  /** The right value as a bound that the left type's own {@code compare} and {@code key} accept. */
  public Value asLeft(Value rightValue) {
    Value bound = rightValue.isNull() ? Value.NULL : right.apply(rightValue.current());
    if (leftType.kind() == Kind.ENUM || leftType.kind() == Kind.SET) {
      return leftType.assign(bound, domain, Dialect.MARIADB.lenient());
    }
    return leftType.kind() == Kind.FLOAT && leftType.scale() != SqlType.FLOATING && !bound.isNull()
        ? new Value.Real((float) bound.toDouble())
        : bound;
  }
}
