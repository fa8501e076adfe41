/**
 * Races actions against each other in a scratch copy, and judges the outcome by their serial
 * orders. It knows nothing of HTTP or of traces.
 */
@NullMarked
package dev.augur.confirm.race;

import org.jspecify.annotations.NullMarked;
