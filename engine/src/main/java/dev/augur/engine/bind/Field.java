package dev.augur.engine.bind;

import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.Output;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.NotModelled;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A column as a query sees it.
 *
 * @param invisible whether {@code *} leaves it out
 */
record Field(String name, Expression expression, boolean invisible) {
  static List<Field> of(TableAccess access, Dialect dialect) {
    return access.table().columns().stream()
        .map(
            column ->
                new Field(
                    column.name(),
                    SessionZone.shown(new Expression.ColumnRef(access, column), dialect),
                    column.invisible()))
        .toList();
  }

  /** The columns of a derived or working table. */
  static List<Field> of(int source, List<Output> outputs) {
    return IntStream.range(0, outputs.size())
        .mapToObj(
            at ->
                new Field(
                    outputs.get(at).name(),
                    new Expression.DerivedRef(source, at, outputs.get(at).expression()),
                    false))
        .toList();
  }

  /** The fields under the names of a column list, if there is one. */
  static List<Field> renamed(List<Field> fields, List<String> names) {
    if (names.isEmpty()) {
      return fields;
    }
    if (names.size() != fields.size()) {
      throw new NotModelled("a column list of the wrong length");
    }
    return IntStream.range(0, names.size())
        .mapToObj(at -> new Field(names.get(at), fields.get(at).expression(), false))
        .toList();
  }

  static @Nullable Field find(List<Field> fields, String name) {
    Field found = null;
    for (Field field : fields) {
      if (field.name().equalsIgnoreCase(name)) {
        if (found != null) {
          throw new NotModelled("the ambiguous column " + name);
        }
        found = field;
      }
    }
    return found;
  }

  Output output() {
    return new Output(name, expression);
  }
}
