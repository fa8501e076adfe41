package dev.augur.trace;

/**
 * One call in the application's own code, on the way to a statement.
 *
 * @param path relative to the project's folder, with {@code /} between its parts
 * @param line counted from 1, or 0 if unknown
 * @param method empty if unknown
 */
public record Frame(String path, int line, String method) {}
