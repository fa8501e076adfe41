package dev.augur.predictor.solve.symbolic;

import dev.augur.engine.evaluate.Evaluator;
import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Index;
import dev.augur.engine.schema.Table;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.Operator;
import dev.augur.engine.sql.Ordering;
import dev.augur.engine.sql.Plan;
import dev.augur.engine.sql.Query;
import dev.augur.engine.sql.Relation;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.store.Read;
import dev.augur.engine.store.Result;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;
import dev.augur.predictor.solve.logic.Counting;
import dev.augur.predictor.solve.logic.Formula;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Encodes the paper's queries one row, or one pair of joined rows, at a time: predicates, INNER
 * JOIN, COUNT, SUM and LIMIT. Its size follows the number of rows, not of their combinations.
 */
final class RowwiseQuery {
  private static final int MOST_TUPLES = 5000;
  private static final int MOST_RANKED = 200;

  private final Inputs inputs;
  private final Query.Block block;
  private final List<TableAccess> accesses;
  private final List<Expression> conditions = new ArrayList<>();
  private final SymbolicExpressions expressions;

  /** A row of a table. It is in the slice, or a constant. */
  private record Member(RowView view, Formula exists, Row named) {}

  /** A combination of the tables' rows, which passes the conditions under {@code guard}. */
  private record Tuple(Formula guard, List<Member> members) {}

  private record Answer(Formula guard, List<SymbolicValue> values) {}

  private RowwiseQuery(Inputs inputs, Query.Block block, List<TableAccess> accesses) {
    this.inputs = inputs;
    this.block = block;
    this.accesses = accesses;
    expressions = new SymbolicExpressions(inputs.statement());
    conditions.addAll(block.where());
    if (block.from() instanceof Relation.Join join) {
      conditions.addAll(join.conditions());
    }
  }

  static Meaning of(Inputs inputs, Command.Select select) {
    if (!(select.query() instanceof Query.Block block)
        || !select.returnsRows()
        || inputs.statement().call().preferred() != null
        || !isWithinThePaper(block)) {
      throw new Inexpressible();
    }
    List<Answer> answers = new RowwiseQuery(inputs, block, select.accesses()).answers();
    return Meaning.exact(
        inputs.statement(),
        result -> gives(answers, result),
        Formula.FALSE,
        inputs.varying(cell -> true),
        List.of());
  }

  private static boolean isWithinThePaper(Query.Block block) {
    boolean joined =
        block.from() instanceof Relation.Join join
            && !join.outer()
            && join.left() instanceof TableAccess
            && join.right() instanceof TableAccess;
    return (joined || block.from() instanceof TableAccess)
        && (block.limit() == null || (!joined && block.isPlain()))
        && block.groupBy().isEmpty()
        && block.having().isEmpty()
        && block.windows().isEmpty()
        && !block.distinct()
        && block.expressions().stream().noneMatch(Expression::needsStore);
  }

  private List<Answer> answers() {
    List<Tuple> tuples = tuples();
    if (block.isGrouped()) {
      if (block.hasBareColumns()) {
        throw new Inexpressible();
      }
      block.aggregates().forEach(call -> expressions.give(call, aggregate(call, tuples)));
      return List.of(answer(Formula.TRUE));
    }
    List<Answer> answers = new ArrayList<>();
    for (Tuple tuple : tuples) {
      Formula guard = tuple.guard.and(isWithinLimit(tuple, tuples));
      enter(tuple.members);
      answers.add(answer(guard));
    }
    return answers;
  }

  private Answer answer(Formula guard) {
    return new Answer(
        guard,
        block.outputs().stream().map(each -> expressions.valueOf(each.expression())).toList());
  }

  private void enter(List<Member> members) {
    for (int at = 0; at < members.size(); at++) {
      expressions.on(accesses.get(at), members.get(at).view);
    }
  }

  private List<Tuple> tuples() {
    Set<Read> reads = constantRows();
    List<Tuple> tuples = List.of(new Tuple(Formula.TRUE, List.of()));
    for (TableAccess access : accesses) {
      List<Member> members = members(access, reads);
      if ((long) tuples.size() * members.size() > MOST_TUPLES) {
        throw new Inexpressible();
      }
      List<Tuple> longer = new ArrayList<>();
      for (Tuple tuple : tuples) {
        for (Member member : members) {
          List<Member> both = new ArrayList<>(tuple.members);
          both.add(member);
          enter(both);
          List<Expression> decided =
              both.size() == accesses.size() ? conditions : access.conjuncts();
          Formula guard = Formula.all(tuple.guard, member.exists, expressions.allHold(decided));
          if (!guard.isFalse()) {
            longer.add(new Tuple(guard, both));
          }
        }
      }
      tuples = longer;
    }
    return tuples;
  }

  private List<Member> members(TableAccess access, Set<Read> reads) {
    List<Member> members = new ArrayList<>();
    for (SliceRow row : inputs.cells().keySet()) {
      if (row.table.name().equals(access.table().name())) {
        members.add(new Member(inputs.view(row), inputs.view(row).exists(row), row.template));
      }
    }
    for (Read read : reads) {
      Row row = read.row();
      if (read.access().equals(access) && !inputs.slice().contains(access.table(), row)) {
        members.add(new Member(RowView.constant(cell -> row.values()[cell]), Formula.TRUE, row));
      }
    }
    return members;
  }

  /** What the store reads without the slice's rows, and what each of those could be joined to. */
  private Set<Read> constantRows() {
    Command command = inputs.statement().command();
    Set<Read> reads = new LinkedHashSet<>(inputs.probe(command, List.of(), List.of()).reads());
    if (accesses.size() == 1) {
      return reads;
    }
    for (SliceRow row : inputs.cells().keySet()) {
      Set<Integer> tested = new TreeSet<>(List.of(row.existence()));
      for (Expression condition : conditions) {
        for (Expression.ColumnRef column : SymbolicExpressions.columnsOf(condition)) {
          if (column.access().table().name().equals(row.table.name())) {
            tested.add(column.column().position());
          }
        }
      }
      List<Inputs.Cell> cells = tested.stream().map(cell -> new Inputs.Cell(row, cell)).toList();
      if (Combinations.count(inputs.terms(cells)) > CaseSplit.MOST) {
        throw new Inexpressible();
      }
      for (Combinations.Combination each : Combinations.of(inputs.terms(cells))) {
        reads.addAll(inputs.probe(command, cells, each.values()).reads());
      }
    }
    return reads;
  }

  private SymbolicValue aggregate(Expression.AggregateCall call, List<Tuple> tuples) {
    boolean counts = call.name().equals("COUNT");
    if (call.distinct()
        || !(counts || (call.name().equals("SUM") && SymbolicExpressions.isExact(call.type())))) {
      throw new Inexpressible();
    }
    SymbolicValue.Sum zero = SymbolicValue.of(Value.of(0)).asSum();
    SymbolicValue.Sum total = zero;
    List<Formula> added = new ArrayList<>();
    for (Tuple tuple : tuples) {
      enter(tuple.members);
      SymbolicValue value =
          call.arguments().isEmpty() ? zero : expressions.valueOf(call.arguments().get(0));
      Formula adds = tuple.guard.and(value.is(Value.NULL).not());
      added.add(adds);
      if (!counts && !SymbolicExpressions.isExact(call.arguments().get(0).type())) {
        throw new Inexpressible();
      }
      total =
          total.plus(
              SymbolicValue.choose(adds, counts ? SymbolicValue.of(Value.of(1)) : value, zero)
                  .asSum());
    }
    return new SymbolicValue.Sum(
        counts ? Formula.FALSE : Formula.any(added).not(), total.units(), total.scale());
  }

  private Formula isWithinLimit(Tuple tuple, List<Tuple> tuples) {
    Expression limit = block.limit();
    if (limit == null) {
      return Formula.TRUE;
    }
    if (tuples.size() > MOST_RANKED) {
      throw new Inexpressible();
    }
    List<Formula> ahead = new ArrayList<>();
    for (Tuple other : tuples) {
      if (other != tuple) {
        ahead.add(other.guard.and(sortsBefore(other.members.get(0), tuple.members.get(0))));
      }
    }
    Evaluator literals = Evaluator.withoutStore(inputs.statement().call().literals());
    long from = literals.rowCount(block.offset());
    long to = from + literals.rowCount(limit);
    Counting rank = new Counting(ahead, to);
    return rank.atLeast(from).and(rank.atLeast(to).not());
  }

  /** By ORDER BY, and then in the order in which the store reads the table. */
  private Formula sortsBefore(Member one, Member other) {
    TableAccess access = accesses.get(0);
    Table table = access.table();
    Plan.Read scan = (Plan.Read) block.plan().steps().get(0);
    List<Ordering> order = new ArrayList<>(block.orderBy());
    for (Index index : Arrays.asList(scan.index(), table.clusteredIndex())) {
      if (index != null && (index.hasPrefix() || index.hasDescending())) {
        throw new Inexpressible();
      }
      for (int column : index == null ? List.<Integer>of() : index.columns()) {
        Expression part = new Expression.ColumnRef(access, table.columns().get(column));
        order.add(new Ordering(part, scan.descending()));
      }
    }
    boolean byRowId =
        table.clusteredIndex() == null
            && one.named.key()[0].toLong() < other.named.key()[0].toLong();
    Formula before = Formula.of(byRowId != scan.descending());
    for (int at = order.size() - 1; at >= 0; at--) {
      Expression key = order.get(at).expression();
      SymbolicValue left = expressions.on(access, one.view).valueOf(key);
      SymbolicValue right = expressions.on(access, other.view).valueOf(key);
      Formula less = less(key.type(), left, right);
      Formula greater = less(key.type(), right, left);
      before =
          order.get(at).descending()
              ? greater.or(less.not().and(before))
              : less.or(greater.not().and(before));
    }
    return before;
  }

  /** NULL sorts first. */
  private static Formula less(SqlType type, SymbolicValue left, SymbolicValue right) {
    if (left instanceof SymbolicValue.Sum || right instanceof SymbolicValue.Sum) {
      return left.asSum()
          .compare(Operator.LESS, right.asSum())
          .or(left.is(Value.NULL).and(right.is(Value.NULL).not()));
    }
    List<Formula> ways = new ArrayList<>();
    for (Combinations.Combination each : Combinations.of(List.of(left, right))) {
      if (type.compare(each.values().get(0), each.values().get(1)) < 0) {
        ways.add(each.guard());
      }
    }
    return Formula.any(ways);
  }

  /** Whether the answers whose guards hold are the result's rows, as multisets. */
  private static Formula gives(List<Answer> answers, Result result) {
    if (!(result instanceof Result.Rows rows)) {
      return Formula.FALSE;
    }
    Map<List<Value>, Integer> wanted = new LinkedHashMap<>();
    rows.rows().forEach(row -> wanted.merge(List.of(row), 1, Integer::sum));
    List<Answer> open = new ArrayList<>();
    for (Answer answer : answers) {
      if (answer.guard.isTrue() && answer.values.stream().allMatch(SymbolicValue::isConstant)) {
        wanted.merge(Combinations.of(answer.values).get(0).values(), -1, Integer::sum);
      } else {
        open.add(answer);
      }
    }
    List<Formula> parts = new ArrayList<>();
    int total = 0;
    for (Map.Entry<List<Value>, Integer> entry : wanted.entrySet()) {
      if (entry.getValue() != 0) {
        List<Formula> equal = open.stream().map(answer -> is(answer, entry.getKey())).toList();
        parts.add(Counting.exactly(entry.getValue(), equal));
        total += entry.getValue();
      }
    }
    parts.add(Counting.exactly(total, open.stream().map(Answer::guard).toList()));
    return Formula.all(parts);
  }

  private static Formula is(Answer answer, List<Value> row) {
    Formula equal = answer.guard;
    for (int at = 0; at < row.size() && !equal.isFalse(); at++) {
      equal = equal.and(answer.values.get(at).is(row.get(at)));
    }
    return equal;
  }
}
