/** Databases, tables and views as immutable data. Of the engine it may use only the values. */
@NullMarked
package dev.augur.engine.schema;

import org.jspecify.annotations.NullMarked;
