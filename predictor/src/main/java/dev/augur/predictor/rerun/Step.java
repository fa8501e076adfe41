package dev.augur.predictor.rerun;

import dev.augur.engine.bind.Bound;
import dev.augur.engine.sql.Command;
import dev.augur.engine.store.Call;
import dev.augur.engine.store.Outcome;
import dev.augur.engine.store.SessionSettings;
import dev.augur.engine.store.State;
import dev.augur.trace.Event;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One recorded statement, and what it did on the store.
 *
 * @param number its place in the chosen order, from 1. Rows name it as their writer
 * @param call for an error that ended the transaction, such as a deadlock, a rollback
 * @param outcome the store's; empty for a statement that the store could not run
 * @param before what was committed when it ran
 * @param settings its session's, before it ran
 * @param leavesOpen whether its session is in a transaction afterwards
 * @param namedLocks those that its session holds afterwards
 * @param definesTemporary whether it is DDL on its session's temporary tables
 * @param reason null if it is {@link Fidelity#EXACT}
 */
public record Step(
    int number,
    Event.Statement statement,
    Bound bound,
    Footprint footprint,
    Call call,
    Outcome outcome,
    State before,
    SessionSettings settings,
    boolean leavesOpen,
    Set<String> namedLocks,
    boolean definesTemporary,
    Fidelity fidelity,
    @Nullable String reason) {
  /** How far the store's account of a statement can be trusted. */
  public enum Fidelity {
    /** It gave the recorded response. */
    EXACT,
    /** It gave the recorded response, from a table in which other rows may be wrong. */
    ASSUMED,
    /** The server turned it down for a cause other than the data, such as a lock or its syntax. */
    REFUSED,
    /** The store ran it, and gave another response. */
    MISMATCH,
    /** The store could not run it, or its response proves too little. */
    UNSUPPORTED
  }

  public boolean isModelled() {
    return fidelity != Fidelity.MISMATCH && fidelity != Fidelity.UNSUPPORTED;
  }

  public Command command() {
    return call.command();
  }

  public int session() {
    return statement.session();
  }

  /** Whether it tried to write a table. */
  public boolean writes() {
    return fidelity != Fidelity.REFUSED && !footprint.writes().isEmpty();
  }

  /** This step with another call, whose number it takes unless that is 0, and another outcome. */
  public Step with(Call otherCall, Outcome otherOutcome) {
    return new Step(
        otherCall.number() == 0 ? number : otherCall.number(),
        statement,
        bound,
        footprint,
        otherCall,
        otherOutcome,
        before,
        settings,
        leavesOpen,
        namedLocks,
        definesTemporary,
        fidelity,
        reason);
  }

  /** The same step without the transaction around it, which was only a test's sandbox. */
  public Step outsideTransaction() {
    return new Step(
        number,
        statement,
        bound,
        footprint,
        call,
        outcome,
        before,
        settings,
        false,
        namedLocks,
        definesTemporary,
        fidelity,
        reason);
  }

  @Override
  public boolean equals(Object other) {
    return this == other;
  }

  @Override
  public int hashCode() {
    return number;
  }

  @Override
  public String toString() {
    return number + ": " + statement.sql();
  }
}
