package dev.augur.predictor.solve.symbolic;

import dev.augur.predictor.solve.program.ProgramStatement;

/**
 * Where a statement gets other transactions' rows. Statements with one point see the same versions.
 *
 * @param dirty whether it sees uncommitted writes
 */
public record ReadPoint(ProgramStatement statement, boolean dirty) {}
