package dev.augur.predictor.check;

import dev.augur.engine.sql.Command;
import dev.augur.engine.store.Outcome;
import dev.augur.engine.store.Result;
import dev.augur.engine.value.Value;
import dev.augur.predictor.certify.SerialRuns;
import dev.augur.predictor.explain.SerialReads;
import dev.augur.predictor.rerun.RecordedRun;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.window.Execution;
import dev.augur.predictor.window.Move;
import dev.augur.trace.Response;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A witness of a portable level has responses that InnoDB would not give in that order. They are
 * taken as they stand.
 */
final class ForeignWitness {
  private ForeignWitness() {}

  /**
   * The witness's execution, if the recording is one whose only fault is that its responses differ
   * from the store's.
   */
  static Optional<Execution> of(RecordedRun recording, List<Unit> units) {
    List<Step> labelled =
        recording.steps().stream()
            .filter(step -> step.statement().context().unit() != null)
            .toList();
    if (labelled.stream().allMatch(Step::isModelled)
        || labelled.stream().anyMatch(step -> step.command() instanceof Command.Unmodelled)) {
      return Optional.empty();
    }
    List<Unit> whole = new ArrayList<>();
    for (Unit unit : units) {
      String label = unit.firstOnTables().statement().context().unit();
      whole.add(
          unit.copy(
              unit.number(),
              unit.session(),
              labelled.stream()
                  .filter(step -> Objects.equals(label, step.statement().context().unit()))
                  .map(ForeignWitness::asRecorded)
                  .toList()));
    }
    Execution stated = Epochs.execution(recording.start(), whole);
    List<Outcome[]> serial = SerialReads.of(stated, new SerialRuns());
    List<Move> moves = new ArrayList<>();
    for (Move move : stated.moves()) {
      // A serial order that gives this one response shows which rows lie behind it.
      Outcome outcome =
          serial.stream()
              .map(run -> run[moves.size()])
              .filter(each -> each.result().sameAs(move.outcome().result()))
              .findFirst()
              .orElse(move.outcome());
      moves.add(new Move(move.unit(), move.step(), move.call(), outcome));
    }
    return Optional.of(new Execution(stated.window(), moves));
  }

  private static Step asRecorded(Step step) {
    Response response = step.statement().response();
    Result result = step.outcome().result();
    if (response instanceof Response.Count count) {
      result = new Result.Count(count.affected(), count.generatedKey());
    } else if (!step.isModelled()
        && response instanceof Response.Rows rows
        && step.command() instanceof Command.Select select) {
      result =
          new Result.Rows(
              select.outputs(),
              rows.rows().stream()
                  .map(
                      row ->
                          IntStream.range(0, row.size())
                              .mapToObj(at -> select.outputs().get(at).type().fromCell(row.get(at)))
                              .toArray(Value[]::new))
                  .toList());
    }
    return step.isModelled()
        ? step
        : step.with(
            step.call(),
            new Outcome(result, List.of(), step.outcome().writes(), step.outcome().committed()));
  }
}
