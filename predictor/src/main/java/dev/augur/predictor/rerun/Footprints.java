package dev.augur.predictor.rerun;

import dev.augur.engine.bind.Shape;
import dev.augur.engine.schema.Catalog;
import dev.augur.engine.schema.ForeignKey;
import dev.augur.engine.schema.Table;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Control;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.LockMode;
import dev.augur.engine.sql.SessionFunction;
import dev.augur.engine.sql.TableAccess;
import dev.augur.trace.text.Lexer;
import dev.augur.trace.text.Token;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Works out each shape's {@link Footprint} once. */
final class Footprints {
  private static final Set<SessionFunction> NAMED_LOCKS =
      Set.of(
          SessionFunction.GET_LOCK,
          SessionFunction.RELEASE_LOCK,
          SessionFunction.RELEASE_ALL_LOCKS);

  private final Map<Shape, Footprint> known = new HashMap<>();

  Footprint of(Shape shape, Catalog catalog) {
    Command command = shape.command();
    if (command instanceof Control || command instanceof Command.SchemaStatement) {
      return Footprint.NONE;
    }
    Footprint footprint = known.get(shape);
    if (footprint == null) {
      footprint =
          command instanceof Command.Data data
              ? ofData(data, catalog)
              : ofUnmodelled((Command.Unmodelled) command, shape.text(), catalog);
      known.put(shape, footprint);
    }
    return footprint;
  }

  /** A new foreign key changes what a delete from its parent touches. */
  void schemaChanged() {
    known.clear();
  }

  /** DDL that the store could not follow may have changed any table that it names. */
  static Footprint ofUnfollowed(Command.SchemaStatement statement, Catalog catalog) {
    Set<String> names = new HashSet<>();
    for (Token token : Lexer.code(statement.sql(), true)) {
      if (token.isName()) {
        names.add(catalog.dialect().foldName(token.name()));
      }
    }
    List<TableName> named =
        catalog.tables().stream()
            .map(Table::name)
            .filter(table -> names.contains(table.name()))
            .filter(
                table ->
                    names.contains(table.database())
                        || table.database().equals(statement.database()))
            .toList();
    return new Footprint(named, named, false, false);
  }

  private static Footprint ofData(Command.Data data, Catalog catalog) {
    Set<TableName> reads = new TreeSet<>();
    Set<TableName> writes = new TreeSet<>();
    boolean locks = false;
    for (Command.Data part : data.withTriggered()) {
      for (TableAccess access : part.accesses()) {
        reads.add(access.table().name());
        locks |= access.lockMode() != LockMode.NONE;
      }
      writes.addAll(writtenBy(part, catalog));
    }
    reads.addAll(writes);
    List<Expression> all = new ArrayList<>();
    data.expressions().forEach(expression -> expression.walk(all::add));
    boolean usesSession = false;
    for (Expression part : all) {
      locks |= part instanceof Expression.SessionCall call && NAMED_LOCKS.contains(call.function());
      usesSession |=
          part instanceof Expression.SessionCall || part instanceof Expression.SetVariable;
    }
    return new Footprint(List.copyOf(reads), List.copyOf(writes), locks, usesSession);
  }

  private static Set<TableName> writtenBy(Command.Data data, Catalog catalog) {
    Set<TableName> writes = new TreeSet<>();
    boolean onlyAdds =
        data instanceof Command.Insert insert
            && insert.onDuplicate() == Command.Insert.OnDuplicate.FAIL;
    for (TableAccess target : data.targets()) {
      writes.add(target.table().name());
      if (!onlyAdds) {
        cascade(target.table().name(), !(data instanceof Command.Update), catalog, writes);
      }
    }
    return writes;
  }

  private static Footprint ofUnmodelled(Command.Unmodelled command, String text, Catalog catalog) {
    Set<TableName> writes = new TreeSet<>(command.writes());
    command.writes().forEach(table -> cascade(table, true, catalog, writes));
    if (command.touchesAny()) {
      catalog.tables().forEach(table -> writes.add(table.name()));
    }
    Set<TableName> reads = new TreeSet<>(command.reads());
    reads.addAll(writes);
    boolean locks = command.touchesAny() || command.usesNamedLocks();
    List<Token> code = Lexer.code(text, true);
    for (int at = 1; at < code.size(); at++) {
      Token token = code.get(at);
      locks |= token.is("SHARE") || (token.is("UPDATE") && code.get(at - 1).is("FOR"));
    }
    return new Footprint(List.copyOf(reads), List.copyOf(writes), locks, command.usesNamedLocks());
  }

  private static void cascade(
      TableName parent, boolean deletes, Catalog catalog, Set<TableName> writes) {
    for (ForeignKey key : catalog.referencing(parent)) {
      boolean follows =
          key.onUpdate() != ForeignKey.Action.RESTRICT
              || (deletes && key.onDelete() != ForeignKey.Action.RESTRICT);
      if (follows && writes.add(key.child())) {
        cascade(key.child(), deletes, catalog, writes);
      }
    }
  }
}
