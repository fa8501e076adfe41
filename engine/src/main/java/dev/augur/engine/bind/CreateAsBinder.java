package dev.augur.engine.bind;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.bind.syntax.StatementSyntax;
import dev.augur.engine.ddl.Ddl;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Table;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.LockMode;
import dev.augur.engine.sql.Output;
import dev.augur.engine.sql.Query;
import dev.augur.engine.sql.Relation;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.value.Coercibility;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.SqlType;
import dev.augur.trace.text.Lexer;
import dev.augur.trace.text.Token;
import java.util.List;

/** Binds {@code CREATE TEMPORARY TABLE ... SELECT} as an insert that first makes its table. */
final class CreateAsBinder {
  private CreateAsBinder() {}

  static boolean isCreateAs(String sql) {
    List<Token> code = Lexer.code(sql, true);
    return code.size() > 2
        && code.get(1).is("TEMPORARY")
        && code.stream().anyMatch(token -> token.is("SELECT"));
  }

  static Command.Insert bind(StatementSyntax.CreateAs syntax, Scope root) {
    Binding binding = root.binding();
    binding.lockImplicitly(LockMode.SOURCE_OF_WRITE);
    Query query = QueryBinder.bind(syntax.query(), root);
    Table table =
        Ddl.temporaryTable(
            binding.catalog(),
            root.origin().database(),
            root.origin().textBeforeQuery(),
            query.outputs().stream().map(CreateAsBinder::column).toList(),
            root.dialect());
    // Whether the name is taken decides what the statement does.
    binding.find(table.name());
    TableAccess target = binding.access(table, table.name().name(), table.indexes(), false);
    target.makeTarget();
    target.makeCreated();
    List<Column> columns =
        query.outputs().stream()
            .map(output -> requireNonNull(table.column(output.name())))
            .toList();
    return new Command.Insert(
        target,
        columns,
        List.of(),
        new Relation.Derived(binding.newId(), query),
        Command.Insert.OnDuplicate.FAIL,
        false,
        List.of(),
        List.of(),
        binding.accesses());
  }

  private static Ddl.SelectedColumn column(Output output) {
    SqlType type = output.type();
    if (type.kind() == SqlType.Kind.NULL
        || (type.scale() == SqlType.FLOATING && type.family() != SqlType.Family.REAL)) {
      throw new NotModelled("a new column whose type depends on its values");
    }
    return new Ddl.SelectedColumn(
        output.name(),
        type.isString() ? type.withCollation(type.collation(), Coercibility.IMPLICIT) : type,
        SessionZone.stored(output.expression()) instanceof Expression.ColumnRef origin
            ? origin.column().defaultSql()
            : null);
  }
}
