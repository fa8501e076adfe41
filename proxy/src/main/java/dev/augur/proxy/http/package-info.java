/**
 * Stands in front of an application's HTTP port, lets one request in at a time, and notes when each
 * ran. All of it runs on one thread, but for {@link dev.augur.proxy.http.Turnstile}, which the
 * recorder reads. Uses Netty, {@code relay} and the trace model.
 */
@NullMarked
package dev.augur.proxy.http;

import org.jspecify.annotations.NullMarked;
