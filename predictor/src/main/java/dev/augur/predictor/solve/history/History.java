package dev.augur.predictor.solve.history;

import dev.augur.predictor.solve.program.Program;
import dev.augur.predictor.solve.program.ProgramStatement;
import dev.augur.predictor.solve.program.ProgramTransaction;
import dev.augur.predictor.solve.program.RowId;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A model as plain data.
 *
 * @param order the statements of the units that take part; at a portable level, transaction by
 *     transaction in commit order
 * @param reads for each statement, the rows that the window may write and it could depend on
 */
public record History(
    Program program, List<ProgramStatement> order, Map<ProgramStatement, List<Source>> reads) {
  /** The transaction whose committed version of a row is read; null for any other version. */
  public record Source(RowId row, @Nullable ProgramTransaction writer) {}

  public List<Source> readsOf(ProgramStatement statement) {
    return reads.getOrDefault(statement, List.of());
  }

  public BitSet units() {
    BitSet units = new BitSet();
    order.forEach(statement -> units.set(statement.unit()));
    return units;
  }

  /** Without the other units. Who read from one of those reads what that had read. */
  public History restrictedTo(BitSet units) {
    List<ProgramStatement> kept =
        order.stream().filter(statement -> units.get(statement.unit())).toList();
    Map<ProgramStatement, List<Source>> redirected = new HashMap<>();
    for (ProgramStatement statement : kept) {
      redirected.put(
          statement, readsOf(statement).stream().map(read -> redirect(read, units)).toList());
    }
    return new History(program, kept, redirected);
  }

  private Source redirect(Source read, BitSet units) {
    ProgramTransaction writer = read.writer;
    if (writer == null || units.get(writer.unit())) {
      return read;
    }
    Source basis = new Source(read.row, null);
    for (ProgramStatement statement : writer.statements()) {
      for (Source own : readsOf(statement)) {
        basis = own.row.equals(read.row) ? own : basis;
      }
    }
    return redirect(basis, units);
  }
}
