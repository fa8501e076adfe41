/**
 * Turns the text of a statement, whose literals are {@code ?}, into an untyped tree. It is the only
 * package that sees JSqlParser, and may use the lexer and values besides.
 *
 * <p>JSqlParser reads many dialects at once, so it reserves words that MySQL does not, lacks some
 * of MySQL's forms, and ranks some operators differently. It is therefore given a skeleton of the
 * statement, in which every name is a numbered atom and every special form is a plain call.
 */
@NullMarked
package dev.augur.engine.bind.syntax;

import org.jspecify.annotations.NullMarked;
