/**
 * Lets a unit of one test visit the state of another, with its keys mapped to the rows that play
 * the same part there. Two endpoints race in production although each has a test of its own.
 */
@NullMarked
package dev.augur.predictor.visit;

import org.jspecify.annotations.NullMarked;
