/**
 * SQL's values, types and collations, as MySQL and MariaDB treat them. It may use the trace's types
 * and ICU, and nothing else of the engine.
 */
@NullMarked
package dev.augur.engine.value;

import org.jspecify.annotations.NullMarked;
