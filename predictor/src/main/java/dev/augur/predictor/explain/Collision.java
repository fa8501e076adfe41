package dev.augur.predictor.explain;

import dev.augur.engine.store.Result;
import dev.augur.predictor.conflict.Conflicts;
import dev.augur.predictor.result.CodeSite;
import dev.augur.predictor.result.Hazard;
import dev.augur.predictor.window.Execution;
import dev.augur.predictor.window.Move;
import dev.augur.trace.ErrorCodes;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * An execution that ends in a hazard.
 *
 * @param met the indexes of the moves that meet it
 */
public record Collision(Execution execution, Hazard.Kind kind, List<Integer> met, CodeSite site) {

  public static Collision of(Execution execution, Conflicts conflicts) {
    List<Move> moves = execution.moves();
    // An earlier wait may have ended, in the error that is the hazard.
    boolean endsInWait = moves.get(moves.size() - 1).outcome().isBlocked();
    List<Integer> blocked =
        IntStream.range(0, moves.size())
            .filter(at -> endsInWait && moves.get(at).outcome().isBlocked())
            .boxed()
            .toList();
    List<Integer> met = blocked.isEmpty() ? List.of(moves.size() - 1) : blocked;
    Hazard.Kind kind =
        blocked.isEmpty()
            ? kindOf(moves.get(moves.size() - 1).outcome().result())
            : Hazard.Kind.DEADLOCK;
    return new Collision(
        execution,
        kind,
        met,
        CodeSites.of(execution, kind, met.stream().map(moves::get).toList(), conflicts));
  }

  private static Hazard.Kind kindOf(Result result) {
    if (!(result instanceof Result.Failed failed)) {
      return Hazard.Kind.GUARD_MISSES;
    }
    return ErrorCodes.OF_UNIQUE_KEYS.contains(failed.code())
        ? Hazard.Kind.DUPLICATE_KEY
        : ErrorCodes.OF_FOREIGN_KEYS.contains(failed.code())
            ? Hazard.Kind.FOREIGN_KEY
            : Hazard.Kind.OTHER_ERROR;
  }

  Hazard explain(Conflicts conflicts, RecordedEvents events) {
    Narration wording = new Narration(execution);
    Move move = execution.moves().get(met.get(0));
    String who = met.stream().map(wording::unitOf).collect(Collectors.joining(" and "));
    String tables = String.join(" and ", site.tables());
    String summary =
        switch (kind) {
          case DEADLOCK ->
              who
                  + " wait for each other's locks"
                  + (tables.isEmpty() ? "" : " on " + tables)
                  + ", and the server rolls one back.";
          case GUARD_MISSES ->
              "The guarded write of "
                  + who
                  + " to "
                  + tables
                  + (move.outcome().writes().isEmpty() ? " matches no row" : " misses some rows")
                  + ", as another unit got there first.";
          default ->
              who
                  + " gets error "
                  + ((Result.Failed) move.outcome().result()).code()
                  + " on "
                  + tables
                  + ", as another unit got there first.";
        };
    int count =
        conflicts.countUnitsThatSend(
            execution.window().units().get(move.unit()), List.of(move.step()));
    return new Hazard(
        kind,
        summary,
        site,
        count,
        new Witnesses(execution, wording, events).about(Set.copyOf(met), false));
  }
}
