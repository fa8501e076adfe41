package dev.augur.predictor.solve.program;

import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Control;
import dev.augur.engine.store.Call;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.window.Level;
import dev.augur.predictor.window.Mode;
import dev.augur.predictor.window.Window;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * A window's statements and transactions, numbered unit by unit.
 *
 * @param awaited for each unit, those that end before it begins
 */
public record Program(
    Window window,
    Level level,
    Mode mode,
    List<ProgramTransaction> transactions,
    List<ProgramStatement> statements,
    List<BitSet> awaited) {

  public static Program of(Window window, Level level, Mode mode) {
    Program program =
        new Program(window, level, mode, new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    for (int unit = 0; unit < window.size(); unit++) {
      program.add(unit);
    }
    return program;
  }

  private void add(int unit) {
    BitSet earlier = new BitSet();
    for (int other = 0; other < unit; other++) {
      if (window.waitsFor(unit, other)) {
        earlier.set(other);
        earlier.or(awaited.get(other));
      }
    }
    awaited.add(earlier);
    boolean open = false;
    ProgramTransaction transaction = null;
    for (Step step : window.units().get(unit).steps()) {
      Command command = step.command();
      if (transaction == null || command instanceof Control.Begin) {
        transaction = new ProgramTransaction(transactions.size(), unit);
        transactions.add(transaction);
      }
      Call call = step.call().withLevel(level.inStore(step.call().level()));
      ProgramStatement statement = new ProgramStatement(statements.size(), transaction, step, call);
      statements.add(statement);
      transaction.statements.add(statement);
      if (!(command instanceof Command.Data || command instanceof Control)) {
        throw new NotEncodable(statement, "it is no query or write that Augur models");
      }
      if (!command.triggers().isEmpty()) {
        throw new NotEncodable(statement, "it fires a trigger");
      }
      boolean ends =
          command instanceof Control.Commit
              || command instanceof Control.Rollback
              || (command instanceof Control && step.outcome().committed());
      if (command instanceof Control.Begin) {
        open = true;
      } else if (!open || ends) {
        transaction = null;
        open =
            command.equals(new Control.Commit(true)) || command.equals(new Control.Rollback(true));
      }
    }
  }

  /** Whether session order, or the order within a unit, puts one transaction before the other. */
  public boolean precedes(ProgramTransaction earlier, ProgramTransaction later) {
    return earlier.unit() == later.unit()
        ? earlier.number() < later.number()
        : precedes(earlier.unit(), later.unit());
  }

  /** The same for units. Using a key that the other generated counts as session order. */
  public boolean precedes(int earlier, int later) {
    return awaited.get(later).get(earlier);
  }

  /**
   * Whether one precedes the other with none between. The rest of that order follows from these.
   */
  public boolean directlyPrecedes(ProgramTransaction earlier, ProgramTransaction later) {
    if (earlier.unit() == later.unit()) {
      return earlier.number() + 1 == later.number();
    }
    if (!precedes(earlier, later)
        || !endsUnit(earlier)
        || !endsUnit(transactions.get(later.number() - 1))) {
      return false;
    }
    for (int between = earlier.unit() + 1; between < later.unit(); between++) {
      if (precedes(earlier.unit(), between) && precedes(between, later.unit())) {
        return false;
      }
    }
    return true;
  }

  public boolean endsUnit(ProgramTransaction transaction) {
    int next = transaction.number() + 1;
    return next == transactions.size() || transactions.get(next).unit() != transaction.unit();
  }

  /** In strict mode, only a control statement of the same transaction follows a divergent one. */
  public boolean skips(ProgramStatement statement, ProgramStatement divergent) {
    return mode == Mode.STRICT
        && !(statement.command() instanceof Control
            && statement.transaction().equals(divergent.transaction()));
  }
}
