/**
 * The analysis inside a JSON report, from which later commands start. Uses the report's data and
 * its masking.
 */
@NullMarked
package dev.augur.cli.saved;

import org.jspecify.annotations.NullMarked;
