/**
 * Resolves a statement against the schema, once for each shape. It may use the syntax, the tree,
 * the planner, values, the schema and functions.
 */
@NullMarked
package dev.augur.engine.bind;

import org.jspecify.annotations.NullMarked;
