package dev.augur.engine.sql;

/** One item of an {@code ORDER BY}. */
public record Ordering(Expression expression, boolean descending) {}
