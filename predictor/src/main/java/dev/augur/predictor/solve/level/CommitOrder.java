package dev.augur.predictor.solve.level;

import dev.augur.predictor.solve.logic.Formula;
import dev.augur.predictor.solve.logic.Model;
import dev.augur.predictor.solve.logic.TotalOrder;
import dev.augur.predictor.solve.program.ProgramStatement;
import dev.augur.predictor.solve.program.ProgramTransaction;
import dev.augur.predictor.solve.symbolic.Choice;
import dev.augur.predictor.solve.symbolic.RowVersion;
import dev.augur.predictor.solve.symbolic.SliceRow;
import dev.augur.predictor.solve.symbolic.SymbolicRun;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * What the portable levels share: a total commit order extends session order and write-read order,
 * and every visible writer of a row commits before the one that is read.
 */
final class CommitOrder implements Isolation {
  final SymbolicRun run;
  final List<ProgramTransaction> transactions;

  /** Those that may commit a write, each with its versions. */
  final Map<ProgramTransaction, Map<SliceRow, RowVersion>> writers = new LinkedHashMap<>();

  private final TotalOrder order;
  private final Set<Choice> idle;
  private final Map<ProgramTransaction, List<Choice>> reads = new HashMap<>();
  private final Map<List<Object>, Formula> known = new HashMap<>();

  CommitOrder(SymbolicRun run, PortableLevel level) {
    this.run = run;
    transactions = run.program.transactions();
    order = new TotalOrder(transactions.size());
    run.versions()
        .forEach(
            (row, versions) ->
                versions.forEach(
                    version ->
                        writers
                            .computeIfAbsent(version.transaction(), unused -> new LinkedHashMap<>())
                            .put(row, version)));
    idle = level.showsOnlyCauses() ? run.unobservedChoices() : Set.of();
    List<Choice> free = new ArrayList<>(run.choices());
    free.removeAll(idle);
    for (Choice read : free) {
      read.chooseFreely();
      reads.computeIfAbsent(read.transaction(), unused -> new ArrayList<>()).add(read);
    }
    for (Choice read : idle) {
      // Whatever else it read would change no response, and only make more writers visible.
      read.takeLatest(
          version -> level.mustBeVisible(this, read, version.transaction()),
          (one, other) -> before(one.transaction(), other.transaction()));
    }
    for (ProgramTransaction later : transactions) {
      for (ProgramTransaction earlier : transactions) {
        Formula follows = step(earlier, later);
        if (!follows.isFalse()) {
          run.constraints.require(follows.implies(order.before(earlier.number(), later.number())));
        }
      }
    }
    for (Choice read : free) {
      run.deadline.check();
      for (Choice.Source other : read.sources()) {
        ProgramTransaction writer = other.version().transaction();
        Formula seen =
            Formula.all(read.made(), other.version().written(), level.visible(this, read, writer));
        run.constraints.forbid(seen, read.initial());
        for (Choice.Source source : read.sources()) {
          if (source != other) {
            run.constraints.forbid(
                seen, source.chosen(), before(source.version().transaction(), writer));
          }
        }
      }
    }
    level.constrain(this);
  }

  Formula before(ProgramTransaction one, ProgramTransaction other) {
    if (run.program.precedes(one, other) || run.program.precedes(other, one)) {
      return Formula.of(one.number() < other.number());
    }
    return order.before(one.number(), other.number());
  }

  /** Whether session order or write-read order leads directly from one to the other. */
  Formula follows(ProgramTransaction earlier, ProgramTransaction later) {
    return once("follows", earlier, later, () -> followsBefore(earlier, later, Integer.MAX_VALUE));
  }

  /** The same, without the part of session order that follows from the rest. */
  Formula step(ProgramTransaction earlier, ProgramTransaction later) {
    return run.program.precedes(earlier, later)
        ? Formula.of(run.program.directlyPrecedes(earlier, later))
        : follows(earlier, later);
  }

  /** As {@link #follows}, counting only what the statements with lower numbers read. */
  Formula followsBefore(ProgramTransaction earlier, ProgramTransaction later, int statement) {
    if (run.program.precedes(earlier, later)) {
      return Formula.TRUE;
    }
    List<Formula> ways = new ArrayList<>();
    for (Choice read : reads.getOrDefault(later, List.of())) {
      for (Choice.Source source : read.sources()) {
        if (source.version().transaction().equals(earlier)
            && read.point.statement().number() < statement) {
          ways.add(source.chosen());
        }
      }
    }
    return Formula.any(ways);
  }

  /** Builds a relation's formula for a pair only the first time that it is asked for. */
  Formula once(
      String relation,
      ProgramTransaction one,
      ProgramTransaction other,
      Supplier<Formula> definition) {
    List<Object> key = List.of(relation, one, other);
    Formula formula = known.get(key);
    if (formula == null) {
      formula = definition.get();
      known.put(key, formula);
    }
    return formula;
  }

  @Override
  public Formula endsBefore(ProgramTransaction one, ProgramTransaction other) {
    return before(one, other);
  }

  @Override
  public boolean isIdle(Choice choice) {
    return idle.contains(choice);
  }

  @Override
  public List<ProgramStatement> orderIn(Model model) {
    List<ProgramStatement> statements = new ArrayList<>();
    order.in(model).forEach(number -> statements.addAll(transactions.get(number).statements()));
    return statements;
  }
}
