package dev.augur.engine.sql;

/** A comparison operator. */
public enum Operator {
  EQUAL,
  /** {@code <=>}, for which NULL equals NULL. */
  NULL_SAFE_EQUAL,
  NOT_EQUAL,
  LESS,
  AT_MOST,
  GREATER,
  AT_LEAST;

  /** Whether it holds of two values that are not NULL and compare with the given sign. */
  public boolean holds(int order) {
    return switch (this) {
      case EQUAL, NULL_SAFE_EQUAL -> order == 0;
      case NOT_EQUAL -> order != 0;
      case LESS -> order < 0;
      case AT_MOST -> order <= 0;
      case GREATER -> order > 0;
      case AT_LEAST -> order >= 0;
    };
  }

  /** The operator that means the same with its operands swapped. */
  public Operator mirrored() {
    return switch (this) {
      case EQUAL, NULL_SAFE_EQUAL, NOT_EQUAL -> this;
      case LESS -> GREATER;
      case AT_MOST -> AT_LEAST;
      case GREATER -> LESS;
      case AT_LEAST -> AT_MOST;
    };
  }

  /** The operator that holds of values other than NULL just when this one does not. */
  public Operator negated() {
    return switch (this) {
      case EQUAL, NULL_SAFE_EQUAL -> NOT_EQUAL;
      case NOT_EQUAL -> EQUAL;
      case LESS -> AT_LEAST;
      case AT_MOST -> GREATER;
      case GREATER -> AT_MOST;
      case AT_LEAST -> LESS;
    };
  }
}
