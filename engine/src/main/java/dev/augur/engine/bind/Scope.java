package dev.augur.engine.bind;

import dev.augur.engine.bind.syntax.Term;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.Output;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.NotModelled;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What names mean at one place in a statement. */
final class Scope {
  /** The part of a query that is being bound. */
  enum Clause {
    /** Before grouping, where only columns are known. */
    ROWS,
    OUTPUTS,
    GROUP_BY,
    HAVING,
    ORDER_BY
  }

  private final Binding binding;
  private final SourceText origin;
  private final @Nullable Scope outer;
  private final List<From.Entry> entries = new ArrayList<>();
  private final List<Field> fields = new ArrayList<>();
  private final Map<String, CommonTable> commonTables = new HashMap<>();
  private final List<Output> outputs = new ArrayList<>();
  private final List<Expression> groupBy = new ArrayList<>();
  private final List<Expression.AggregateCall> aggregates = new ArrayList<>();
  private final List<Expression.Window> windows = new ArrayList<>();
  private Clause clause = Clause.ROWS;
  private UnaryOperator<Expression> export = UnaryOperator.identity();

  private Scope(Binding binding, SourceText origin, @Nullable Scope outer) {
    this.binding = binding;
    this.origin = origin;
    this.outer = outer;
  }

  static Scope root(Binding binding, SourceText origin) {
    return new Scope(binding, origin, null);
  }

  Scope nested() {
    return new Scope(binding, origin, this);
  }

  /** A nested scope that sees the tables. */
  Scope with(List<From.Entry> newEntries, List<Field> newFields) {
    Scope scope = nested();
    scope.entries.addAll(newEntries);
    scope.fields.addAll(newFields);
    return scope;
  }

  Scope with(From from) {
    return with(from.entries(), from.fields());
  }

  Binding binding() {
    return binding;
  }

  Dialect dialect() {
    return binding.dialect();
  }

  SourceText origin() {
    return origin;
  }

  List<From.Entry> entries() {
    return entries;
  }

  /** Every column of this scope's own tables. */
  List<Expression> columns() {
    return entries.stream()
        .flatMap(entry -> entry.fields().stream())
        .map(Field::expression)
        .toList();
  }

  List<Output> outputs() {
    return outputs;
  }

  List<Expression> groupBy() {
    return groupBy;
  }

  List<Expression.AggregateCall> aggregates() {
    return aggregates;
  }

  List<Expression.Window> windows() {
    return windows;
  }

  Clause clause() {
    return clause;
  }

  void enter(Clause next) {
    clause = next;
  }

  /** From now on, a column found in this scope is given out as the function makes it. */
  void exportThrough(UnaryOperator<Expression> function) {
    export = function;
    clause = Clause.ROWS;
  }

  void define(String name, CommonTable table) {
    commonTables.put(dialect().foldName(name), table);
  }

  @Nullable CommonTable commonTable(String name) {
    CommonTable table = commonTables.get(dialect().foldName(name));
    return table != null || outer == null ? table : outer.commonTable(name);
  }

  TableName tableName(Term.Name name) {
    String database = name.parts().size() > 1 ? name.parts().get(0) : origin.database();
    if (database == null) {
      throw new NotModelled("the table " + name.last() + ", with no database chosen");
    }
    return binding.catalog().name(database, name.last());
  }

  Expression resolve(Term.Name name) {
    Expression local = origin.local(name);
    if (local != null) {
      return local;
    }
    FiringRow row = binding.row();
    Expression field = row == null ? null : row.find(name);
    if (field != null) {
      return SessionZone.shown(field, dialect());
    }
    for (Scope scope = this; scope != null; scope = scope.outer) {
      Expression found = scope.findHere(name);
      if (found != null) {
        return scope.export.apply(found);
      }
    }
    throw new NotModelled("the unknown column " + String.join(".", name.parts()));
  }

  private @Nullable Expression findHere(Term.Name name) {
    List<String> parts = name.parts();
    if (parts.size() > 1) {
      From.Entry entry = entry(parts.subList(0, parts.size() - 1));
      return entry == null ? null : column(entry.fields(), name.last());
    }
    Expression output = clause == Clause.ROWS ? null : output(name.last());
    if (output != null && clause == Clause.HAVING) {
      return groupedColumn(name.last()).orElse(output);
    }
    // An output is a column's name too, and settles which of several tables is meant.
    if (output != null && clause != Clause.OUTPUTS && isFieldNamed(output, name.last())) {
      return output;
    }
    Expression column = column(fields, name.last());
    return column == null ? output : column;
  }

  private Optional<Expression> groupedColumn(String name) {
    return groupBy.stream().filter(key -> isFieldNamed(key, name)).findFirst();
  }

  private boolean isFieldNamed(Expression expression, String name) {
    return fields.stream()
        .anyMatch(field -> field.name().equalsIgnoreCase(name) && field.expression() == expression);
  }

  private static @Nullable Expression column(List<Field> candidates, String name) {
    Field field = Field.find(candidates, name);
    return field == null ? null : field.expression();
  }

  /** The first output of that name. */
  @Nullable Expression output(String name) {
    for (Output output : outputs) {
      if (output.name().equalsIgnoreCase(name)) {
        return output.expression();
      }
    }
    return null;
  }

  /** The table that {@code alias} or {@code database.alias} names in this scope. */
  From.@Nullable Entry entry(List<String> qualifier) {
    String alias = dialect().foldName(qualifier.get(qualifier.size() - 1));
    for (From.Entry entry : entries) {
      if (dialect().foldName(entry.alias()).equals(alias)
          && (qualifier.size() == 1
              || dialect().foldName(qualifier.get(0)).equals(entry.database()))) {
        return entry;
      }
    }
    return null;
  }

  From.Entry requireEntry(List<String> qualifier) {
    From.Entry entry = entry(qualifier);
    if (entry == null) {
      throw new NotModelled("the unknown table " + String.join(".", qualifier));
    }
    return entry;
  }

  List<Field> expand(Term.Star star) {
    List<Field> all = star.qualifier().isEmpty() ? fields : requireEntry(star.qualifier()).fields();
    return all.stream().filter(field -> !field.invisible()).toList();
  }
}
