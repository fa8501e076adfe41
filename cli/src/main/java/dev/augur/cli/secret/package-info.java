/**
 * Finds the credentials among a report's values, and masks them wherever they appear. Uses the
 * report's data and the trace's lexer.
 */
@NullMarked
package dev.augur.cli.secret;

import org.jspecify.annotations.NullMarked;
