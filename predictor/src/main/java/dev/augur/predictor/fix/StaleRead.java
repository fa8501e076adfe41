package dev.augur.predictor.fix;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Equalities;
import dev.augur.engine.sql.TableAccess;
import dev.augur.predictor.explain.Dependency;
import dev.augur.predictor.explain.Race;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.window.Move;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A query on a race's cycle, and the write that it depends on. */
record StaleRead(Move reader, Move writer, Dependency.Subject subject, Unit unit) {
  /** Those that miss a write come first. */
  static List<StaleRead> allOf(Race race) {
    List<StaleRead> reads = new ArrayList<>();
    for (Dependency dependency :
        race.cycle().stream().sorted(Comparator.comparing(Dependency::kind)).toList()) {
      Dependency.Subject subject = dependency.subject();
      Move reader = race.move(dependency.reader());
      if (subject != null
          && subject.access() != null
          && reader.call().command() instanceof Command.Select) {
        reads.add(
            new StaleRead(
                reader,
                race.move(dependency.writer()),
                subject,
                race.execution().window().units().get(reader.unit())));
      }
    }
    return reads;
  }

  TableAccess access() {
    return requireNonNull(subject.access());
  }

  int position() {
    return unit.steps().indexOf(reader.step());
  }

  /** The unit's next plain update of just the row that was read, named by its key. */
  Optional<Step> updateOfSameRow() {
    return unit.steps().subList(position() + 1, unit.steps().size()).stream()
        .filter(
            step ->
                step.command() instanceof Command.Update update
                    && update.accesses().size() == 1
                    && update.rows().limit() == null
                    && update.rows().orderBy().isEmpty()
                    && update.targets().get(0).table() == access().table()
                    && Equalities.of(update.targets().get(0)).uniqueKey() != null
                    && step.outcome().reads().size() == 1
                    && reader.step().outcome().reads().stream()
                        .anyMatch(
                            read ->
                                read.access() == access()
                                    && Arrays.equals(
                                        read.row().key(),
                                        step.outcome().reads().get(0).row().key())))
        .findFirst();
  }
}
