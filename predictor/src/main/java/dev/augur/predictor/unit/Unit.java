package dev.augur.predictor.unit;

import dev.augur.engine.store.SessionSettings;
import dev.augur.engine.store.State;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.result.Caller;
import dev.augur.trace.WebRequest;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What should look atomic: a transaction, or a request made of several.
 *
 * @param number its place in {@link Units#all}
 * @param name which part of the recording it is, for a reader
 * @param session the connection that carried its first statement
 * @param steps they run alone on a new session with autocommit on, and leave no transaction or lock
 *     behind. One that had to be supplied, such as a BEGIN, has the number of its neighbour
 * @param before what was committed when it began; in a test's sandbox, with the test's own writes
 * @param scope units of different scopes share no state: they belong to other tests or schemas
 * @param keepsSessionOrder whether it stays after earlier such units of its connection
 * @param modelled false if it must not be searched, as a write or a lock of it is not modelled
 * @param inferences what is assumed about it, each a sentence that a finding can state
 * @param code its route, and the first place in the code that its statements name
 * @param request the id of its HTTP request, or {@link WebRequest#NONE}
 */
public record Unit(
    int number,
    String name,
    int session,
    Kind kind,
    List<Step> steps,
    State before,
    SessionSettings settings,
    int scope,
    boolean keepsSessionOrder,
    boolean modelled,
    List<String> inferences,
    Caller code,
    int request) {
  /** Where its bounds come from. */
  public enum Kind {
    TRANSACTION("transaction"),
    /** A top-level savepoint in a test's sandbox. */
    SAVEPOINT("transaction in a test"),
    HTTP_REQUEST("HTTP request"),
    TAGGED_REQUEST("tagged request"),
    BACKGROUND_JOB("background job"),
    INFERRED_REQUEST("inferred request"),
    CONNECTION("connection"),
    /** A witness names its units. */
    NAMED("named unit");

    private final String label;

    Kind(String label) {
      this.label = label;
    }

    public String label() {
      return label;
    }
  }

  /** The code that sent it, for a reader, if anything names that. */
  public @Nullable String caller() {
    return code.describe();
  }

  /** The step at which it begins to matter to other units. */
  public Step firstOnTables() {
    for (Step step : steps) {
      if (step.footprint().touchesTables()) {
        return step;
      }
    }
    return steps.get(0);
  }

  /** Whether it tried to write a table. */
  public boolean writes() {
    for (Step step : steps) {
      if (step.writes()) {
        return true;
      }
    }
    return false;
  }

  /** This unit under another number, on another connection and with other steps. */
  public Unit copy(int otherNumber, int otherSession, List<Step> otherSteps) {
    return copy(otherNumber, otherSession, otherSteps, before, inferences);
  }

  /** This unit as it runs from another state. */
  public Unit from(State start, List<Step> otherSteps) {
    return copy(number, session, otherSteps, start, inferences);
  }

  /** This unit with one more inference. */
  public Unit assuming(String sentence) {
    return copy(
        number,
        session,
        steps,
        before,
        Stream.concat(inferences.stream(), Stream.of(sentence)).toList());
  }

  private Unit copy(
      int otherNumber, int otherSession, List<Step> otherSteps, State start, List<String> assumed) {
    return new Unit(
        otherNumber,
        name,
        otherSession,
        kind,
        otherSteps,
        start,
        settings,
        scope,
        keepsSessionOrder,
        modelled,
        assumed,
        code,
        request);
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
    return name;
  }
}
