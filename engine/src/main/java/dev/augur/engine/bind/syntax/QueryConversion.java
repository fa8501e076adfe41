package dev.augur.engine.bind.syntax;

import dev.augur.engine.sql.Query;
import dev.augur.engine.value.NotModelled;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import net.sf.jsqlparser.expression.Alias;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.schema.Table;
import net.sf.jsqlparser.statement.select.FromItem;
import net.sf.jsqlparser.statement.select.IntersectOp;
import net.sf.jsqlparser.statement.select.Join;
import net.sf.jsqlparser.statement.select.LateralSubSelect;
import net.sf.jsqlparser.statement.select.Limit;
import net.sf.jsqlparser.statement.select.ParenthesedFromItem;
import net.sf.jsqlparser.statement.select.ParenthesedSelect;
import net.sf.jsqlparser.statement.select.PlainSelect;
import net.sf.jsqlparser.statement.select.Select;
import net.sf.jsqlparser.statement.select.SelectItem;
import net.sf.jsqlparser.statement.select.SetOperation;
import net.sf.jsqlparser.statement.select.SetOperationList;
import net.sf.jsqlparser.statement.select.UnionOp;
import net.sf.jsqlparser.statement.select.WithItem;
import org.jspecify.annotations.Nullable;

/** Converts JSqlParser's queries. */
final class QueryConversion {
  /** The servers' own limit. */
  private static final int MOST_JOINED = 61;

  private final Atoms atoms;
  private final TermConversion terms;
  private WindowConversion windows;

  QueryConversion(Atoms atoms) {
    this.atoms = atoms;
    terms = new TermConversion(atoms, this);
    windows = new WindowConversion(atoms, terms, null);
  }

  TermConversion terms() {
    return terms;
  }

  /** That of the block being converted. */
  WindowConversion windows() {
    return windows;
  }

  QuerySyntax query(Select select) {
    QuerySyntax body = select instanceof PlainSelect plain ? block(plain) : ordered(select);
    List<WithItem<?>> items = select.getWithItemsList();
    if (items == null || items.isEmpty()) {
      return body;
    }
    return new QuerySyntax.With(
        items.stream().anyMatch(WithItem::isRecursive),
        items.stream().map(this::commonTable).toList(),
        body);
  }

  private QuerySyntax.CommonTable commonTable(WithItem<?> item) {
    List<SelectItem<?>> columns = Objects.requireNonNullElse(item.getWithItemList(), List.of());
    return new QuerySyntax.CommonTable(
        tableAlias(item.getAliasName()),
        columns.stream().map(column -> atoms.text(column.toString())).toList(),
        query(item.getSelect()));
  }

  /** A name before a column list was taken for a function's. */
  private String tableAlias(String reference) {
    return atoms.find(reference) instanceof Atom.Callee callee
        ? callee.detail()
        : atoms.text(reference);
  }

  private QuerySyntax ordered(Select select) {
    QuerySyntax inner;
    if (select instanceof ParenthesedSelect parenthesed) {
      inner = query(parenthesed.getSelect());
    } else if (select instanceof SetOperationList list) {
      takeTailFromLast(list);
      inner = compound(list);
    } else {
      throw new NotModelled("VALUES or TABLE as a query");
    }
    QuerySyntax.Tail tail = tail(select);
    return tail.isEmpty() ? inner : new QuerySyntax.Ordered(inner, tail);
  }

  /** Unless there is an ORDER BY, JSqlParser leaves the limit of a union with its last operand. */
  private static void takeTailFromLast(SetOperationList list) {
    if (list.getSelect(list.getOperations().size()) instanceof PlainSelect last) {
      list.setLimit(last.getLimit() == null ? list.getLimit() : last.getLimit());
      list.setOffset(last.getOffset() == null ? list.getOffset() : last.getOffset());
      last.setLimit(null);
      last.setOffset(null);
    }
  }

  /** INTERSECT binds tighter than UNION and EXCEPT. */
  private QuerySyntax compound(SetOperationList list) {
    Chain loose = new Chain();
    Chain tight = new Chain();
    SetOperation pending = null;
    tight.add(null, query(list.getSelect(0)));
    for (int at = 0; at < list.getOperations().size(); at++) {
      SetOperation operation = list.getOperation(at);
      if (!(operation instanceof IntersectOp)) {
        loose.add(pending, tight.finish());
        pending = operation;
        tight = new Chain();
      }
      tight.add(operation, query(list.getSelect(at + 1)));
    }
    loose.add(pending, tight.finish());
    return loose.finish();
  }

  private QuerySyntax block(PlainSelect select) {
    WindowConversion enclosing = windows;
    windows = new WindowConversion(atoms, terms, select.getWindowDefinitions());
    List<SelectItem<?>> items = select.getSelectItems();
    QuerySyntax block =
        new QuerySyntax.Block(
            atoms.get(items.get(0).toString(), SelectOptions.class),
            items.stream().skip(1).map(this::item).toList(),
            select.getFromItem() == null ? null : from(select.getFromItem(), select.getJoins()),
            terms.optional(select.getWhere()),
            terms.terms(
                select.getGroupBy() == null
                    ? null
                    : select.getGroupBy().getGroupByExpressionList()),
            terms.optional(select.getHaving()),
            tail(select));
    windows = enclosing;
    return block;
  }

  private QuerySyntax.Item item(SelectItem<?> item) {
    return new QuerySyntax.Item(
        terms.term(item.getExpression()),
        item.getAlias() == null ? null : atoms.text(item.getAliasName()));
  }

  private QuerySyntax.Tail tail(Select select) {
    Limit limit = select.getLimit();
    Expression offset = limit == null ? null : limit.getOffset();
    return new QuerySyntax.Tail(
        terms.sorts(select.getOrderByElements()),
        limit == null ? null : terms.optional(limit.getRowCount()),
        terms.optional(select.getOffset() == null ? offset : select.getOffset().getOffset()));
  }

  /** A comma binds more loosely than any JOIN. */
  private FromSyntax from(FromItem first, @Nullable List<Join> joins) {
    if (joins != null && joins.size() >= MOST_JOINED) {
      throw new NotModelled("a join of more than " + MOST_JOINED + " tables");
    }
    FromSyntax before = null;
    FromSyntax current = fromItem(first);
    for (Join join : joins == null ? List.<Join>of() : joins) {
      if (join.isSimple()) {
        before = product(before, current);
        current = fromItem(join.getFromItem());
      } else {
        current = joined(current, join);
      }
    }
    return product(before, current);
  }

  private static FromSyntax product(@Nullable FromSyntax left, FromSyntax right) {
    return left == null
        ? right
        : new FromSyntax.Joined(left, right, FromSyntax.Kind.INNER, false, List.of(), null);
  }

  private FromSyntax joined(FromSyntax left, Join join) {

    FromSyntax.Kind inner = join.isStraight() ? FromSyntax.Kind.STRAIGHT : FromSyntax.Kind.INNER;
    FromSyntax.Joined joined =
        new FromSyntax.Joined(
            left,
            fromItem(join.getFromItem()),
            join.isLeft() ? FromSyntax.Kind.LEFT : join.isRight() ? FromSyntax.Kind.RIGHT : inner,
            join.isNatural(),
            join.getUsingColumns().stream()
                .map(column -> atoms.text(column.getColumnName()))
                .toList(),
            null);
    for (Expression on : join.getOnExpressions()) {
      joined = close(joined, terms.term(on));
    }
    return joined;
  }

  /**
   * Gives the condition to the last join that has none. All that follows is that join's right side,
   * as in {@code a JOIN b JOIN c ON x ON y}.
   */
  private static FromSyntax.Joined close(FromSyntax from, Term on) {
    if (!(from instanceof FromSyntax.Joined last)) {
      throw Conversion.unparsable("ON");
    }
    if (last.on() == null && !last.natural() && last.using().isEmpty()) {
      return new FromSyntax.Joined(last.left(), last.right(), last.kind(), false, List.of(), on);
    }
    FromSyntax.Joined open = close(last.left(), on);
    return open.withSides(open.left(), last.withSides(open.right(), last.right()));
  }

  private FromSyntax fromItem(FromItem item) {
    Alias alias = item.getAlias();
    if (item instanceof Table table) {
      Atom.Name last =
          atoms.get(alias == null ? table.getName() : alias.getName(), Atom.Name.class);
      return new FromSyntax.Named(
          terms.name(table.getFullyQualifiedName()), last.text(), last.hints());
    }
    if (item instanceof ParenthesedFromItem nested && alias == null) {
      return from(nested.getFromItem(), nested.getJoins());
    }
    FromItem inner = item;
    while (inner instanceof ParenthesedFromItem nested && nested.getJoins() == null) {
      inner = nested.getFromItem();
    }
    if (alias == null || !(inner instanceof Select select)) {
      throw new NotModelled("a table function, or a derived table without a name");
    }
    List<Alias.AliasColumn> columns =
        Objects.requireNonNullElse(alias.getAliasColumns(), List.of());
    return new FromSyntax.Derived(
        query(select),
        tableAlias(alias.getName()),
        columns.stream().map(column -> atoms.text(column.name)).toList(),
        item instanceof LateralSubSelect);
  }

  /** Set operations from left to right. A run of one kind is one operation, and so is not deep. */
  private static final class Chain {
    private List<QuerySyntax> operands = new ArrayList<>();
    private Query.SetOperation.Operator operator = Query.SetOperation.Operator.UNION;
    private boolean distinct;
    private int depth;

    void add(@Nullable SetOperation operation, QuerySyntax operand) {
      if (operation != null && !operands.isEmpty()) {
        Query.SetOperation.Operator next =
            operation instanceof UnionOp
                ? Query.SetOperation.Operator.UNION
                : operation instanceof IntersectOp
                    ? Query.SetOperation.Operator.INTERSECT
                    : Query.SetOperation.Operator.EXCEPT;
        if (next != operator || operation.isAll() == distinct) {
          Piece.checkDepth(++depth);
          operands = new ArrayList<>(List.of(finish()));
        }
        operator = next;
        distinct = !operation.isAll();
      }
      operands.add(operand);
    }

    QuerySyntax finish() {
      return operands.size() == 1
          ? operands.get(0)
          : new QuerySyntax.Compound(operator, distinct, operands);
    }
  }
}
