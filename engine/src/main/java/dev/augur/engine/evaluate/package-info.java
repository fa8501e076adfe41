/**
 * The one place where the meaning of SQL is written: expressions, queries, and the half of a write
 * that finds rows and computes their values. It reads rows through an {@link
 * dev.augur.engine.evaluate.Environment}, and may use the tree, values, the schema and functions.
 */
@NullMarked
package dev.augur.engine.evaluate;

import org.jspecify.annotations.NullMarked;
