package dev.augur.engine.bind.syntax;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.AnalyticExpression;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.expression.CaseExpression;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.JdbcParameter;
import net.sf.jsqlparser.expression.NotExpression;
import net.sf.jsqlparser.expression.WhenClause;
import net.sf.jsqlparser.expression.operators.relational.Between;
import net.sf.jsqlparser.expression.operators.relational.ExpressionList;
import net.sf.jsqlparser.expression.operators.relational.InExpression;
import net.sf.jsqlparser.expression.operators.relational.IsBooleanExpression;
import net.sf.jsqlparser.expression.operators.relational.IsNullExpression;
import net.sf.jsqlparser.expression.operators.relational.LikeExpression;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.statement.select.OrderByElement;
import net.sf.jsqlparser.statement.select.Select;
import org.jspecify.annotations.Nullable;

/** Converts JSqlParser's expressions to terms. */
final class TermConversion {
  /** MySQL's binary operators other than comparisons, from the loosest to the tightest. */
  private static final List<Set<String>> RANKS =
      Stream.of("OR", "XOR", "AND", "|", "&", "<< >>", "+ -", "* / DIV %", "^")
          .map(Skeleton::words)
          .toList();

  private final Atoms atoms;
  private final QueryConversion queries;

  TermConversion(Atoms atoms, QueryConversion queries) {
    this.atoms = atoms;
    this.queries = queries;
  }

  @Nullable Term optional(@Nullable Expression expression) {
    return expression == null ? null : term(expression);
  }

  List<Term> terms(@Nullable List<? extends Expression> expressions) {
    List<Term> terms = new ArrayList<>();
    for (Expression expression : expressions == null ? List.<Expression>of() : expressions) {
      if (expression instanceof Column column
          && atoms.find(column.getColumnName()) instanceof Atom.Terms ready) {
        terms.addAll(ready.terms());
      } else {
        terms.add(term(expression));
      }
    }
    return terms;
  }

  List<Term.Sort> sorts(@Nullable List<OrderByElement> elements) {
    return elements == null
        ? List.of()
        : elements.stream()
            .map(element -> new Term.Sort(term(element.getExpression()), !element.isAsc()))
            .toList();
  }

  Term term(Expression expression) {
    if (expression instanceof Column column) {
      return atoms.find(column.getColumnName()) instanceof Atom.Terms ready
          ? ready.terms().get(0)
          : name(column.getFullyQualifiedName());
    } else if (expression instanceof JdbcParameter parameter) {
      return new Term.Slot(parameter.getIndex() - 1);
    } else if (expression instanceof Select select) {
      return new Term.Subquery(queries.query(select));
    } else if (expression instanceof ExpressionList<?> list) {
      List<Term> items = terms(list);
      return items.size() == 1 ? items.get(0) : Term.Call.of("ROW", items);
    } else if (expression instanceof Function function) {
      return call(function);
    } else if (expression instanceof AnalyticExpression analytic) {
      return queries.windows().call(analytic);
    } else if (expression instanceof CaseExpression choice) {
      return choice(choice);
    }
    return rank(expression) >= 0 ? chain(expression) : predicate(expression);
  }

  Term.Name name(String dotted) {
    return new Term.Name(Arrays.stream(dotted.split("\\.")).map(atoms::text).toList());
  }

  private Term call(Function function) {
    Atom.Callee callee = atoms.get(function.getName(), Atom.Callee.class);
    return new Term.Call(
        callee.name(),
        callee.detail(),
        terms(function.getParameters()),
        function.isDistinct(),
        sorts(function.getOrderByElements()),
        null);
  }

  /** The arguments are conditions and results in turn, and last the result of ELSE. */
  private Term choice(CaseExpression choice) {
    Term operand = optional(choice.getSwitchExpression());
    List<Term> arguments = new ArrayList<>();
    for (WhenClause arm : choice.getWhenClauses()) {
      Term when = term(arm.getWhenExpression());
      arguments.add(operand == null ? when : Term.Call.of("=", operand, when));
      arguments.add(term(arm.getThenExpression()));
    }
    Term otherwise = optional(choice.getElseExpression());
    arguments.add(otherwise == null ? Term.Call.of("NULL") : otherwise);
    return Term.Call.of("CASE", arguments);
  }

  private Term predicate(Expression expression) {
    if (expression instanceof NotExpression not) {
      return negated(true, term(not.getExpression()));
    } else if (expression instanceof IsNullExpression test) {
      return negated(test.isNot(), Term.Call.of("ISNULL", term(test.getLeftExpression())));
    } else if (expression instanceof IsBooleanExpression test) {
      Term operand = negated(!test.isTrue(), term(test.getLeftExpression()));
      return negated(test.isNot(), Term.Call.of("IS TRUE", operand));
    } else if (expression instanceof Between between) {
      List<Expression> parts =
          List.of(
              between.getLeftExpression(),
              between.getBetweenExpressionStart(),
              between.getBetweenExpressionEnd());
      return negated(between.isNot(), Term.Call.of("BETWEEN", terms(parts)));
    } else if (expression instanceof InExpression in) {
      return negated(in.isNot(), in(term(in.getLeftExpression()), in.getRightExpression()));
    } else if (expression instanceof LikeExpression like) {
      List<Term> parts = terms(List.of(like.getLeftExpression(), like.getRightExpression()));

      boolean plain = like.getLikeKeyWord() == LikeExpression.KeyWord.LIKE;
      return negated(like.isNot(), Term.Call.of(plain ? "LIKE" : "REGEXP", parts));
    } else if (expression instanceof BinaryExpression comparison) {
      return Term.Call.of(
          comparison.getStringExpression().replace("!=", "<>"),
          term(comparison.getLeftExpression()),
          term(comparison.getRightExpression()));
    }
    throw Conversion.unparsable(atoms.written(expression.toString()));
  }

  private Term in(Term operand, Expression right) {
    List<Term> candidates =
        right instanceof ExpressionList<?> list ? terms(list) : List.of(term(right));
    if (candidates.size() == 1 && candidates.get(0) instanceof Term.Subquery) {
      return Term.Call.of("=", operand, Term.Call.of("ANY", candidates));
    }
    if (candidates.isEmpty()) {
      throw Conversion.unparsable("IN ()");
    }
    List<Term> arguments = new ArrayList<>(List.of(operand));
    arguments.addAll(candidates);
    return Term.Call.of("IN", arguments);
  }

  private static Term negated(boolean negated, Term term) {
    return negated ? Term.Call.of("NOT", term) : term;
  }

  private static int rank(Expression expression) {
    for (int rank = 0; rank < RANKS.size(); rank++) {
      if (expression instanceof BinaryExpression binary
          && RANKS.get(rank).contains(binary.getStringExpression())) {
        return rank;
      }
    }
    return -1;
  }

  /** Takes a run of operators apart, without recursion, and groups it again as MySQL does. */
  private Term chain(Expression root) {
    int logical = RANKS.indexOf(Set.of("AND"));
    List<Term> operands = new ArrayList<>();
    List<String> operators = new ArrayList<>();
    Deque<BinaryExpression> parents = new ArrayDeque<>();
    Expression next = root;
    while (true) {
      while (rank(next) >= 0 && (rank(next) <= logical) == (rank(root) <= logical)) {
        parents.push((BinaryExpression) next);
        next = ((BinaryExpression) next).getLeftExpression();
      }
      operands.add(term(next));
      if (parents.isEmpty()) {
        return group(operands, operators, 0);
      }
      BinaryExpression parent = parents.pop();
      operators.add(parent.getStringExpression());
      next = parent.getRightExpression();
    }
  }

  /** AND and OR take all their operands at once, so a long run of them is not deep. */
  private static Term group(List<Term> operands, List<String> operators, int rank) {
    if (operators.isEmpty()) {
      return operands.get(0);
    }
    List<Term> parts = new ArrayList<>();
    List<String> joints = new ArrayList<>();
    for (int start = 0, at = 0; at <= operators.size(); at++) {
      if (at == operators.size() || RANKS.get(rank).contains(operators.get(at))) {
        parts.add(group(operands.subList(start, at + 1), operators.subList(start, at), rank + 1));
        joints.addAll(operators.subList(at, Math.min(at + 1, operators.size())));
        start = at + 1;
      }
    }
    if (joints.contains("AND") || joints.contains("OR")) {
      return Term.Call.of(joints.get(0), parts);
    }
    Term grouped = parts.get(0);
    for (int at = 0; at < joints.size(); at++) {
      grouped = Term.Call.of(joints.get(at), grouped, parts.get(at + 1));
    }
    return grouped;
  }
}
