package dev.augur.predictor.solve.symbolic;

import dev.augur.predictor.solve.program.ProgramStatement;

/** What an isolation level says about a statement's reads and writes, before any constraint. */
public interface Reading {
  ReadPoint pointOf(ProgramStatement statement);

  /** Whether an UPDATE writes the rows that it matches but does not change. */
  boolean writesMatches();
}
