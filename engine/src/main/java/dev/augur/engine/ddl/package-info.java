/**
 * Reads definitions and schema changes into a catalog. It follows what the server accepted, and
 * checks only that names exist. Of the engine it may use the values and the schema.
 */
@NullMarked
package dev.augur.engine.ddl;

import org.jspecify.annotations.NullMarked;
