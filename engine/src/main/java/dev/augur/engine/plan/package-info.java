/**
 * Chooses the order of a statement's joins and the index of each table, from the schema alone, so
 * that a shape has one plan whatever the tables hold. It may use the tree, values, the schema and
 * functions.
 */
@NullMarked
package dev.augur.engine.plan;

import org.jspecify.annotations.NullMarked;
