/**
 * SQL's operators, functions, casts and aggregates, resolved by name and argument types. It knows
 * nothing of the tree or of sessions, and of the engine it may use only the values.
 */
@NullMarked
package dev.augur.engine.function;

import org.jspecify.annotations.NullMarked;
