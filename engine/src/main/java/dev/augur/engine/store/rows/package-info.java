/**
 * One table's rows and indexes, as immutable values. It knows nothing of transactions, and may use
 * values, the schema, the evaluator's rows and the B-tree.
 */
@NullMarked
package dev.augur.engine.store.rows;

import org.jspecify.annotations.NullMarked;
