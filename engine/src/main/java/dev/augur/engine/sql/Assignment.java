package dev.augur.engine.sql;

/** {@code target = value}, in an {@code UPDATE} or {@code ON DUPLICATE KEY UPDATE}. */
public record Assignment(Expression.ColumnRef target, Expression value) {}
