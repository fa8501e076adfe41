/**
 * The certify stage: decides on the store, without Z3, whether an execution is excluded, and
 * whether a serial order gives its responses and leaves its rows. Both searches use it.
 */
@NullMarked
package dev.augur.predictor.certify;

import org.jspecify.annotations.NullMarked;
