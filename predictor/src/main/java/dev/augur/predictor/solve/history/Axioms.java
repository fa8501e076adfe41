package dev.augur.predictor.solve.history;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.store.Change;
import dev.augur.predictor.solve.program.Program;
import dev.augur.predictor.solve.program.ProgramStatement;
import dev.augur.predictor.solve.program.ProgramTransaction;
import dev.augur.predictor.solve.program.RowId;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Checks a portable level's visibility axiom on a finished run, without the solver. */
final class Axioms {
  private final Program program;
  private final Map<ProgramTransaction, Map<RowId, Change>> written;
  private final Map<ProgramStatement, List<History.Source>> reads;
  private final List<ProgramTransaction> commitOrder;
  private final Map<ProgramTransaction, BitSet> happensBefore = new HashMap<>();

  /** The transactions are in commit order, and the statements in order within them. */
  Axioms(
      Program program,
      Map<ProgramTransaction, Map<RowId, Change>> written,
      Map<ProgramStatement, List<History.Source>> reads) {
    this.program = program;
    this.written = written;
    this.reads = reads;
    commitOrder = List.copyOf(written.keySet());
  }

  boolean hold() {
    for (ProgramTransaction transaction : commitOrder) {
      BitSet followed = followed(transaction, Integer.MAX_VALUE);
      if (followed.length() > commitOrder.indexOf(transaction)) {
        return false;
      }
      BitSet causes = (BitSet) followed.clone();
      followed.stream()
          .forEach(place -> causes.or(requireNonNull(happensBefore.get(commitOrder.get(place)))));
      happensBefore.put(transaction, causes);
      for (ProgramStatement statement : transaction.statements()) {
        List<History.Source> own = reads.getOrDefault(statement, List.of());
        BitSet visible = own.isEmpty() ? new BitSet() : visible(statement, followed, causes);
        for (History.Source read : own) {
          int source = read.writer() == null ? -1 : commitOrder.indexOf(read.writer());
          for (int at = visible.nextSetBit(source + 1); at >= 0; at = visible.nextSetBit(at + 1)) {
            if (rowsOf(commitOrder.get(at)).contains(read.row())) {
              return false;
            }
          }
        }
      }
    }
    return true;
  }

  /** Places in the commit order. */
  private BitSet visible(ProgramStatement statement, BitSet followed, BitSet causes) {
    ProgramTransaction transaction = statement.transaction();
    return switch (program.level()) {
      case GENERIC_READ_COMMITTED -> followed(transaction, statement.number());
      case GENERIC_REPEATABLE_READ -> followed;
      case CAUSAL -> causes;
      default -> {
        BitSet prefix = new BitSet();
        prefix.set(0, followed.length());
        for (int at = 0; at < commitOrder.indexOf(transaction); at++) {
          if (!Collections.disjoint(rowsOf(commitOrder.get(at)), rowsOf(transaction))) {
            prefix.set(0, at + 1);
          }
        }
        yield prefix;
      }
    };
  }

  /** Those that precede it in its session, or that it reads from before the numbered statement. */
  private BitSet followed(ProgramTransaction transaction, int limit) {
    BitSet followed = new BitSet();
    for (int at = 0; at < commitOrder.size(); at++) {
      followed.set(at, program.precedes(commitOrder.get(at), transaction));
    }
    for (ProgramStatement statement : transaction.statements()) {
      for (History.Source read : reads.getOrDefault(statement, List.of())) {
        if (read.writer() != null && statement.number() < limit) {
          followed.set(commitOrder.indexOf(read.writer()));
        }
      }
    }
    return followed;
  }

  private Set<RowId> rowsOf(ProgramTransaction transaction) {
    return requireNonNull(written.get(transaction)).keySet();
  }
}
