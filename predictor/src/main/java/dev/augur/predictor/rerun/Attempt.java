package dev.augur.predictor.rerun;

import dev.augur.engine.store.Call;
import dev.augur.engine.store.Outcome;
import org.jspecify.annotations.Nullable;

/** One run of a statement on the store, and how far it can be trusted. */
record Attempt(Call call, Outcome outcome, Step.Fidelity fidelity, @Nullable String reason) {
  boolean isExact() {
    return fidelity == Step.Fidelity.EXACT;
  }

  boolean isDoubtful() {
    return fidelity == Step.Fidelity.MISMATCH || fidelity == Step.Fidelity.UNSUPPORTED;
  }

  Attempt judged(Step.Fidelity other, String why) {
    return new Attempt(call, outcome, other, why);
  }
}
