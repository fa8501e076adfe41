package dev.augur.engine.bind;

import dev.augur.engine.ddl.ProgramBody;
import dev.augur.engine.schema.Table;
import dev.augur.engine.schema.Trigger;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.RowTrigger;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.sql.TriggerSet;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.NotModelled;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Binds the triggers that a write fires, and those that they fire in turn. */
final class TriggerBinder {
  private static final int MOST_STATEMENTS = 500;

  private final Binding outermost;
  private final Dialect dialect;

  /** The statements that are running when the one being bound does. */
  private final Deque<Command.Data> running = new ArrayDeque<>();

  private int statements;

  private TriggerBinder(Binding outermost, Dialect dialect) {
    this.outermost = outermost;
    this.dialect = dialect;
  }

  static void bind(Command.Data command, Binding binding, Dialect dialect) {
    new TriggerBinder(binding, dialect).attach(command);
  }

  private void attach(Command.Data command) {
    running.push(command);
    for (TableAccess target : command.targets()) {
      List<RowTrigger> bound = new ArrayList<>();
      for (Trigger trigger : target.table().triggers()) {
        if (fires(trigger.event(), command)) {
          bound.add(trigger(command, new FiringRow(target, trigger)));
        }
      }
      target.fires(TriggerSet.of(bound));
    }
    running.pop();
  }

  private static boolean fires(Trigger.Event event, Command.Data command) {
    Command.Insert.OnDuplicate onDuplicate =
        command instanceof Command.Insert insert ? insert.onDuplicate() : null;
    return switch (event) {
      case INSERT -> onDuplicate != null;
      case UPDATE ->
          command instanceof Command.Update || onDuplicate == Command.Insert.OnDuplicate.UPDATE;
      case DELETE ->
          command instanceof Command.Delete || onDuplicate == Command.Insert.OnDuplicate.REPLACE;
    };
  }

  private RowTrigger trigger(Command.Data command, FiringRow row) {
    Trigger trigger = row.trigger();
    try {
      requirePlain(command);
      return new RowTrigger(
          trigger.event(),
          trigger.before(),
          steps(ProgramBody.ofTrigger(trigger.bodySql(), dialect), row));
    } catch (NotModelled unknown) {
      throw new NotModelled("the trigger " + trigger.name() + ", because of " + unknown.reason());
    }
  }

  /** In the other forms, what fires and when depends on the server and its plan. */
  private static void requirePlain(Command.Data command) {
    if (joins(command)
        || (command instanceof Command.Insert insert
            && (insert.ignore() || insert.onDuplicate() == Command.Insert.OnDuplicate.REPLACE))
        || (command instanceof Command.Update update && update.ignore())
        || (command instanceof Command.Delete delete && delete.ignore())) {
      throw new NotModelled("a write with IGNORE, REPLACE or a join");
    }
  }

  private static boolean joins(Command.Data command) {
    return (command instanceof Command.Update update && update.rows().sources().size() > 1)
        || (command instanceof Command.Delete delete && delete.rows().sources().size() > 1);
  }

  private List<RowTrigger.Step> steps(List<ProgramBody.Step> syntax, FiringRow row) {
    return syntax.stream().map(step -> step(step, row)).toList();
  }

  private RowTrigger.Step step(ProgramBody.Step syntax, FiringRow row) {
    if (syntax instanceof ProgramBody.Sql write) {
      Command.Data statement = statement(write.sql(), row);
      if (!statement.targets().isEmpty()) {
        return new RowTrigger.Write(statement);
      }
    } else if (syntax instanceof ProgramBody.Assign assign && assign.name().startsWith("new.")) {
      return new RowTrigger.Assign(
          row.column(assign.name().substring("new.".length())), value(assign.valueSql(), row));
    } else if (syntax instanceof ProgramBody.Branch branch) {
      return new RowTrigger.Branch(
          value(branch.conditionSql(), row),
          steps(branch.then(), row),
          steps(branch.otherwise(), row));
    } else if (syntax instanceof ProgramBody.Signal signal) {
      return new RowTrigger.Signal(
          "The trigger " + row.trigger().name() + " signals the state " + signal.state());
    }
    throw new NotModelled("a DECLARE, a loop or a query of its own");
  }

  private Command.Select value(String sql, FiringRow row) {
    return (Command.Select) statement("SELECT " + sql, row);
  }

  private Command.Data statement(String sql, FiringRow row) {
    if (++statements > MOST_STATEMENTS) {
      throw new NotModelled("more than " + MOST_STATEMENTS + " statements");
    }
    Binding binding = new Binding(outermost, dialect, row);
    binding.beginWrite(false);
    SourceText origin =
        SourceText.ofDefinition(sql, row.access().table().name().database(), dialect);
    Command.Data command = CommandBinder.command(Scope.root(binding, origin));
    if (command.expressions().stream().anyMatch(top -> top.contains(TriggerBinder::usesSession))) {
      throw new NotModelled("a use of the session's state");
    }
    if (joins(command)) {
      // The server may lock all of its tables exclusively there.
      throw new NotModelled("a write with a join");
    }
    command.accesses().forEach(this::confine);
    attach(command);
    return command;
  }

  private static boolean usesSession(Expression part) {
    return part instanceof Expression.SessionCall || part instanceof Expression.SetVariable;
  }

  /** Others test an access's conjuncts with the outermost statement's literals, not the row's. */
  private void confine(TableAccess access) {
    Table table = access.table();
    if (table.options().temporary()) {
      throw new NotModelled("the temporary table " + table.name());
    }
    if (access.isTarget()
        && running.stream()
            .flatMap(outer -> outer.accesses().stream())
            .anyMatch(used -> used.table() == table)) {
      throw new NotModelled("a write to " + table.name() + ", which the firing statement uses");
    }
    access.planned(
        access.conjuncts().stream()
            .filter(conjunct -> !conjunct.contains(Expression.Literal.class::isInstance))
            .toList(),
        access.index());
  }
}
