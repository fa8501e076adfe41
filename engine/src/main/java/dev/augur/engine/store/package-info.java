/**
 * An in-memory, multi-version database with InnoDB's locks. It decides what a statement sees, when
 * it would wait and what it writes; what SQL means is the evaluator's job. It may use values, the
 * schema, DDL, the SQL tree and the evaluator.
 *
 * <p>There are no version chains. A snapshot is simply an earlier {@link
 * dev.augur.engine.store.State}, and a transaction's writes are a log that is laid over whichever
 * state it reads. Everything but a store's few fields is immutable, so copies and rollbacks are
 * cheap.
 */
@NullMarked
package dev.augur.engine.store;

import org.jspecify.annotations.NullMarked;
