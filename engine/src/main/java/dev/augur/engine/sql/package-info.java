/**
 * The typed tree of a statement, resolved against the schema, with the plan by which its tables are
 * read. It is data only, and may use values, the schema and functions.
 */
@NullMarked
package dev.augur.engine.sql;

import org.jspecify.annotations.NullMarked;
