package dev.augur.predictor.solve.level;

import dev.augur.predictor.solve.logic.Formula;
import dev.augur.predictor.solve.logic.Model;
import dev.augur.predictor.solve.program.Program;
import dev.augur.predictor.solve.program.ProgramStatement;
import dev.augur.predictor.solve.program.ProgramTransaction;
import dev.augur.predictor.solve.symbolic.Choice;
import dev.augur.predictor.solve.symbolic.Reading;
import dev.augur.predictor.solve.symbolic.SymbolicRun;
import dev.augur.predictor.window.Level;
import java.util.List;

/** An isolation level's constraints on a symbolic run. */
public interface Isolation {
  /** The statements in the order in which the model runs them, whether or not they take part. */
  List<ProgramStatement> orderIn(Model model);

  /** Whether the choice puts its transaction after the end of the source's, in write-read order. */
  default Formula follows(Choice choice, Choice.Source source) {
    return source.chosen();
  }

  Formula endsBefore(ProgramTransaction one, ProgramTransaction other);

  /** Whether the choice only ever reads from transactions that its own follows anyway. */
  default boolean isIdle(Choice choice) {
    return false;
  }

  static Reading readingOf(Program program) {
    return program.level().isPortable()
        ? PortableLevel.of(program.level())
        : new InnoDbReading(program.level());
  }

  /** Adds the level's constraints to the run's. */
  static Isolation constrain(SymbolicRun run) {
    Level level = run.program.level();
    return level.isPortable() ? new CommitOrder(run, PortableLevel.of(level)) : new Schedule(run);
  }
}
