package dev.augur.predictor.solve.symbolic;

import dev.augur.engine.schema.Column;
import dev.augur.engine.sql.Command;
import dev.augur.predictor.solve.logic.Formula;
import dev.augur.predictor.solve.program.NotEncodable;
import java.util.List;
import java.util.Set;

/** Picks the way to encode a statement: row by row, by cases, or else as an unknown answer. */
final class Meanings {
  /** With so few cases, the store's own answers make the smaller formula. */
  private static final int FEW_CASES = 4;

  private Meanings() {}

  /** A write that cannot be linear reads linear columns. Their values must be listed instead. */
  static final class MustList extends RuntimeException {
    private static final long serialVersionUID = 1;

    MustList() {
      super(null, null, false, false);
    }
  }

  /**
   * Encodes the statement.
   *
   * @param listed the columns that must not be linear, to which it adds before it throws {@link
   *     MustList}
   */
  static Meaning of(Inputs inputs, Command.Data command, Set<Column> listed) {
    List<Inputs.Cell> cells = inputs.list();
    double cases = Combinations.count(inputs.terms(cells));
    try {
      if (command instanceof Command.Select select && cases > FEW_CASES) {
        return RowwiseQuery.of(inputs, select);
      }
      if (command instanceof Command.Update || command instanceof Command.Delete) {
        return RowwiseWrite.of(inputs, command, listed);
      }
    } catch (Inexpressible outsideThePaper) {
      // The store can run it all the same.
    }
    if (cases <= CaseSplit.MOST) {
      return CaseSplit.of(inputs);
    }
    if (command instanceof Command.Select) {
      return unknownAnswer(inputs);
    }
    if (listed.addAll(linearColumns(inputs, cells))) {
      throw new MustList();
    }
    throw new NotEncodable(
        inputs.statement(), "what it writes depends on more than " + CaseSplit.MOST + " cases");
  }

  private static List<Column> linearColumns(Inputs inputs, List<Inputs.Cell> cells) {
    return cells.stream()
        .filter(cell -> inputs.view(cell.row()).cell(cell.position()) instanceof SymbolicValue.Sum)
        .map(cell -> cell.row().table.columns().get(cell.position()))
        .toList();
  }

  /** The solver guesses whether it diverges, and learns from each run that equal cells agree. */
  private static Meaning unknownAnswer(Inputs inputs) {
    List<SymbolicValue> terms = inputs.terms(inputs.list());
    Formula divergent = Formula.variable();
    return new Meaning(
        (result, model) ->
            Formula.all(terms.stream().map(term -> term.is(term.in(model))).toList()),
        divergent,
        false,
        Formula.FALSE,
        inputs.varying(cell -> true),
        List.of(),
        write -> Formula.TRUE);
  }
}
