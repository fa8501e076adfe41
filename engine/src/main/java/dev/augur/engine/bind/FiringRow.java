package dev.augur.engine.bind;

import dev.augur.engine.bind.syntax.Term;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Trigger;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.value.NotModelled;
import org.jspecify.annotations.Nullable;

/** What {@code NEW} and {@code OLD} mean in a trigger that a write through the access fires. */
record FiringRow(TableAccess access, Trigger trigger) {
  /** Null if the name is not one of the row's. */
  @Nullable Expression find(Term.Name name) {
    String qualifier = name.parts().size() == 2 ? name.parts().get(0) : "";
    boolean old = qualifier.equalsIgnoreCase("OLD");
    if (!old && !qualifier.equalsIgnoreCase("NEW")) {
      return null;
    }
    Column column = column(name.last());
    // The servers differ in when they compute these.
    if (!old
        && trigger.before()
        && (column.generated() != null
            || (column.onUpdateSql() != null && trigger.event() == Trigger.Event.UPDATE))) {
      throw new NotModelled("the new value of " + column.name() + ", which is yet to be computed");
    }
    access.use(column);
    return new Expression.Literal(
        column.position() + (old ? access.table().columns().size() : 0), column.type());
  }

  Column column(String name) {
    Column column = access.table().column(name);
    if (column == null) {
      throw new NotModelled("the unknown column " + name);
    }
    return column;
  }
}
