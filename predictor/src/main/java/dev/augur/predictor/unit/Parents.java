package dev.augur.predictor.unit;

import dev.augur.engine.schema.Catalog;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.ForeignKey;
import dev.augur.engine.schema.Table;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Which table a column points to, by a declared foreign key or by the naming that ORMs use in its
 * place. Thread-safe.
 */
public final class Parents {
  private static final Pattern KEY_NAME = Pattern.compile("(.+?)(?:_[iI][dD]|Id)");

  private final Map<Table, List<Optional<Table>>> known = new ConcurrentHashMap<>();

  /** The table whose one-column key the column holds, if there is one. */
  public @Nullable Table of(Table child, Column column, Catalog catalog) {
    return known
        .computeIfAbsent(
            child,
            unused ->
                child.columns().stream()
                    .map(each -> Optional.ofNullable(find(child, each, catalog)))
                    .toList())
        .get(column.position())
        .orElse(null);
  }

  /** The same, for a caller that asks only once. */
  public static @Nullable Table find(Table child, Column column, Catalog catalog) {
    for (ForeignKey key : child.foreignKeys()) {
      if (key.columns().equals(List.of(column.position()))) {
        return catalog.table(key.parent());
      }
    }
    Matcher name = KEY_NAME.matcher(column.name());
    return name.matches() ? named(name.group(1), child, catalog) : null;
  }

  /** The table beside {@code child} that an ORM would give to a class or reference of this name. */
  public static @Nullable Table named(String name, Table child, Catalog catalog) {
    String stem = name.toLowerCase(Locale.ROOT);
    String own = child.name().name();
    for (String prefix : List.of("", own.substring(0, own.indexOf('_') + 1))) {
      for (String candidate :
          List.of(stem, stem + "s", stem + "es", stem.replaceFirst("y$", "ies"))) {
        Table parent = catalog.table(child.name().database(), prefix + candidate);
        if (parent != null && parent.keyColumn() != null) {
          return parent;
        }
      }
    }
    return null;
  }
}
