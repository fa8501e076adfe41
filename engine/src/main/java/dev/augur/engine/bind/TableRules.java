package dev.augur.engine.bind;

import dev.augur.engine.schema.Catalog;
import dev.augur.engine.schema.Check;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Table;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.value.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The expressions in a table's definition, bound so that the evaluator can compute each from the
 * values of one row. Asking for one that is not modelled throws {@link NotModelled}.
 */
public final class TableRules {
  private final Table table;
  private final Dialect dialect;
  private final Map<String, Expression> bySql = new ConcurrentHashMap<>();

  private TableRules(Table table, Dialect dialect) {
    this.table = table;
    this.dialect = dialect;
  }

  public static TableRules of(Table table, Dialect dialect) {
    return new TableRules(table, dialect);
  }

  public @Nullable Expression defaultOf(Column column) {
    return optional(column.defaultSql());
  }

  public @Nullable Expression onUpdate(Column column) {
    return optional(column.onUpdateSql());
  }

  public @Nullable Expression generated(Column column) {
    return optional(column.generatedSql());
  }

  /** The conditions of the checks that are enforced. */
  public List<Expression> checks() {
    List<Expression> checks = new ArrayList<>(table.checks().size());
    for (Check check : table.checks()) {
      if (check.enforced()) {
        checks.add(expression(check.sql()));
      }
    }
    return checks;
  }

  /** Any expression of the table's columns. */
  public Expression expression(String sql) {
    Expression known = bySql.get(sql);
    return known == null ? bySql.computeIfAbsent(sql, this::bind) : known;
  }

  private @Nullable Expression optional(@Nullable String sql) {
    return sql == null ? null : expression(sql);
  }

  /** The table is the binding's first source, which is where the evaluator puts the row. */
  private Expression bind(String sql) {
    TableName name = table.name();
    Binding binding = new Binding(new Catalog(dialect), dialect);
    TableAccess access = binding.access(table, name.name(), List.of(), false);
    From.Entry entry =
        new From.Entry(name.name(), name.database(), Field.of(access, dialect), List.of());
    SourceText origin = SourceText.ofDefinition(sql, name.database(), dialect);
    Scope scope = Scope.root(binding, origin).with(From.of(access, entry));
    Expression rule = new ExpressionBinder(scope).bind(origin.parser().term());
    Budget.check(List.of(rule));
    return rule;
  }
}
