/**
 * Parses transaction control, SET and their like straight from tokens. It may use the SQL tree and
 * the lexer.
 */
@NullMarked
package dev.augur.engine.bind.control;

import org.jspecify.annotations.NullMarked;
