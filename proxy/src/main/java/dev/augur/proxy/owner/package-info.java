/**
 * Decides which HTTP request each statement belongs to. Time gives a first answer while recording;
 * at the end a few rules, one for each file, take back what is plainly somebody else's. In doubt a
 * statement stays with its request, since taking one away could hide a race. Uses {@code http} and
 * the trace model.
 */
@NullMarked
package dev.augur.proxy.owner;

import org.jspecify.annotations.NullMarked;
