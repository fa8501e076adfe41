package dev.augur.predictor.certify;

import dev.augur.predictor.infer.Inference;

/** What a serial order must share with an execution to explain it. */
public enum Equivalence {
  /** The paper's definition. */
  RESPONSES,
  /** View serializability with its final writes. */
  RESPONSES_AND_ROWS;

  /** A literal analysis is the paper's. */
  public static Equivalence under(Inference inference) {
    return inference.isLiteral() ? RESPONSES : RESPONSES_AND_ROWS;
  }
}
