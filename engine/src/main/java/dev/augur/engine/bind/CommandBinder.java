package dev.augur.engine.bind;

import dev.augur.engine.bind.syntax.QuerySyntax;
import dev.augur.engine.bind.syntax.SelectOptions;
import dev.augur.engine.bind.syntax.StatementSyntax;
import dev.augur.engine.bind.syntax.Term;
import dev.augur.engine.function.Scalar;
import dev.augur.engine.plan.Planner;
import dev.augur.engine.schema.Catalog;
import dev.augur.engine.schema.View;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.LockMode;
import dev.augur.engine.sql.Output;
import dev.augur.engine.sql.Query;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.SqlError;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Parses, binds and plans one statement, or else says why that cannot be done. */
final class CommandBinder {
  private static final List<String> MODES_WITH_OTHER_SYNTAX =
      List.of("ORACLE", "HIGH_NOT_PRECEDENCE", "EMPTY_STRING_IS_NULL");

  private CommandBinder() {}

  static Variant bind(Lifted lifted, @Nullable String database, Catalog catalog, Dialect dialect) {
    Binding binding = new Binding(catalog, dialect);
    SourceText origin = SourceText.ofStatement(lifted, database, dialect);
    Command command;
    try {
      Command.Data data = command(Scope.root(binding, origin));
      TriggerBinder.bind(data, binding, dialect);
      command = data;
    } catch (NotModelled | SqlError | StackOverflowError refusal) {
      command =
          new TouchedTables(binding, database).unmodelled(lifted.text(), reason(refusal), false);
    } catch (RuntimeException bug) {
      // The rest of the trace is still worth analysing, and the verdict will be incomplete.
      String place =
          Arrays.stream(bug.getStackTrace())
              .filter(frame -> frame.getClassName().startsWith("dev.augur."))
              .findFirst()
              .map(frame -> " at " + frame)
              .orElse("");
      command =
          new TouchedTables(binding, database)
              .unmodelled(lifted.text(), bug.getClass().getSimpleName() + place, true);
    }
    Shape shape = new Shape(lifted, origin.pinned(), command);
    return new Variant(shape, origin.pinned(), binding.definitions(), catalog);
  }

  /** JSqlParser recurses on forms that no limit counts. */
  private static String reason(Throwable refusal) {
    if (refusal instanceof NotModelled notModelled) {
      return notModelled.reason();
    }
    if (refusal instanceof SqlError error) {
      return "a statement that the server may refuse: " + error.getMessage();
    }
    return "SQL that nests too deep";
  }

  static Command.Data command(Scope root) {
    for (String mode : MODES_WITH_OTHER_SYNTAX) {
      if (root.dialect().hasMode(mode)) {
        throw new NotModelled("the sql_mode " + mode);
      }
    }
    StatementSyntax syntax = root.origin().parser().statement();
    Command.Data command;
    if (syntax instanceof StatementSyntax.Select select) {
      command = select(select, root);
    } else if (syntax instanceof StatementSyntax.Insert insert) {
      root.binding().beginWrite(insert.ignore());
      command = new InsertBinder(insert, root).bind();
    } else if (syntax instanceof StatementSyntax.CreateAs create) {
      root.binding().beginWrite(false);
      command = CreateAsBinder.bind(create, root);
    } else if (syntax instanceof StatementSyntax.Update update) {
      root.binding().beginWrite(update.ignore());
      command = WriteBinder.update(update, root);
    } else if (syntax instanceof StatementSyntax.Delete delete) {
      command = WriteBinder.delete(delete, root);
    } else {
      command = evaluation(((StatementSyntax.Do) syntax).terms(), root);
    }
    List<Expression> expressions = command.expressions();
    Budget.check(expressions);
    refuseHiddenEffects(command, root.binding());
    refuseLastingConnectionId(command, expressions);
    expressions.forEach(expression -> expression.walk(CommandBinder::noteUse));
    Planner.plan(command, root.dialect());
    return command;
  }

  private static void noteUse(Expression expression) {
    if (expression instanceof Expression.ColumnRef column) {
      column.access().use(column.column());
    }
  }

  private static Command.Select select(StatementSyntax.Select syntax, Scope root) {
    Query query = limited(QueryBinder.bind(syntax.query(), root), syntax.selectLimit(), root);
    SelectOptions options = firstBlock(syntax.query()).options();
    List<String> into = options.into();
    if (!into.isEmpty()) {
      if (!(query instanceof Query.Block block) || into.size() != block.outputs().size()) {
        throw new NotModelled("INTO with a set operation, or the wrong number of variables");
      }
      List<Output> outputs = new ArrayList<>();
      for (Output output : block.outputs()) {
        String variable = into.get(outputs.size());
        outputs.add(
            new Output(variable, new Expression.SetVariable(variable, output.expression())));
      }
      query = block.withOutputs(List.copyOf(outputs));
    }
    return new Command.Select(
        query, into.isEmpty(), options.countsFoundRows(), root.binding().accesses());
  }

  /** Applies {@code sql_select_limit}, which reaches only an outermost query without a limit. */
  private static Query limited(Query query, @Nullable Term ofStatement, Scope root) {
    long ofSession =
        Value.of(root.dialect().variable(Dialect.SELECT_LIMIT, String.valueOf(Long.MAX_VALUE)))
            .toLong();
    if ((ofStatement == null && ofSession == Long.MAX_VALUE) || root.binding().row() != null) {
      return query;
    }
    Query.Block block =
        query instanceof Query.Block own
            ? own
            : BlockBinder.ordered(query, new QuerySyntax.Tail(List.of(), null, null), root);
    return block.limit() != null
        ? block
        : block.withLimit(
            ofStatement == null
                ? new Expression.Constant(Value.of(ofSession), SqlType.BIGINT)
                : new ExpressionBinder(root).bind(ofStatement));
  }

  private static QuerySyntax.Block firstBlock(QuerySyntax syntax) {
    if (syntax instanceof QuerySyntax.With with) {
      return firstBlock(with.query());
    } else if (syntax instanceof QuerySyntax.Ordered ordered) {
      return firstBlock(ordered.query());
    } else if (syntax instanceof QuerySyntax.Compound compound) {
      return firstBlock(compound.operands().get(0));
    }
    return (QuerySyntax.Block) syntax;
  }

  /** InnoDB locks what any statement but a SELECT reads. The terms make a condition that fails. */
  private static Command.Select evaluation(List<Term> terms, Scope root) {
    root.binding().lockImplicitly(LockMode.SHARED);
    Expression never =
        new Expression.Call(
            "DO",
            new ExpressionBinder(root).bind(terms),
            new Scalar(SqlType.BOOLEAN, values -> Value.FALSE));
    return new Command.Select(
        BlockBinder.projection(null, List.of(), List.of(never)),
        false,
        false,
        root.binding().accesses());
  }

  /** A view's CHECK OPTION does more than the statement shows. */
  private static void refuseHiddenEffects(Command.Data command, Binding binding) {
    for (Optional<Object> definition : binding.definitions().values()) {
      if (definition.orElse(null) instanceof View view
          && view.checkOption()
          && (command instanceof Command.Insert || command instanceof Command.Update)) {
        throw new NotModelled(
            "a write that uses the view " + view.name() + ", which has a CHECK OPTION");
      }
    }
  }

  /** The same guess stands for every connection, so it must not outlast the statement. */
  private static void refuseLastingConnectionId(
      Command.Data command, List<Expression> expressions) {
    Predicate<Expression> isId =
        part ->
            part instanceof Expression.ServerCall call
                && call.kind() == Expression.ServerCall.Kind.CONNECTION;
    Predicate<Expression> keepsId =
        part ->
            (part instanceof Expression.SessionCall || part instanceof Expression.SetVariable)
                && part.contains(isId);
    if (expressions.stream()
        .anyMatch(top -> top.contains(command.accesses().isEmpty() ? keepsId : isId))) {
      throw new NotModelled("CONNECTION_ID() in a table, a variable or the name of a lock");
    }
  }
}
