package dev.augur.proxy;

import org.jspecify.annotations.Nullable;

/**
 * What a recording came to.
 *
 * @param requests those that the HTTP front passed to the application
 * @param unseen statements whose response is not in the trace
 * @param failure why the trace stops before the run did, or null if it holds the whole run
 */
public record Summary(
    long requests,
    long connections,
    long statements,
    long unseen,
    long gaps,
    @Nullable String failure) {}
