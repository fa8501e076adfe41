/**
 * Cuts the long loops of a window's units down to the iterations that differ, so that searching and
 * explaining cost what the conflicts do, and not what the batch does.
 */
@NullMarked
package dev.augur.predictor.slice;

import org.jspecify.annotations.NullMarked;
