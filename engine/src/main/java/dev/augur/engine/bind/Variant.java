package dev.augur.engine.bind;

import dev.augur.engine.schema.Catalog;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A shape, and what besides its text it was bound for. */
final class Variant {
  private final Shape shape;
  private final Map<Integer, Value> pinned;
  private final Map<TableName, Optional<Object>> definitions;
  private Catalog checked;

  Variant(
      Shape shape,
      Map<Integer, Value> pinned,
      Map<TableName, Optional<Object>> definitions,
      Catalog catalog) {
    this.shape = shape;
    this.pinned = pinned;
    this.definitions = definitions;
    checked = catalog;
  }

  Shape shape() {
    return shape;
  }

  /** A change of schema that leaves the statement's own tables alone keeps its shape. */
  boolean fits(List<Value> literals, Catalog catalog) {
    if (!pinned.isEmpty()
        && !pinned.entrySet().stream()
            .allMatch(slot -> literals.get(slot.getKey()).equals(slot.getValue()))) {
      return false;
    }
    if (catalog != checked && isUnchangedIn(catalog)) {
      checked = catalog;
    }
    return catalog == checked;
  }

  private boolean isUnchangedIn(Catalog catalog) {
    return catalog.routines().equals(checked.routines())
        && definitions.entrySet().stream()
            .allMatch(used -> Binding.definition(catalog, used.getKey()).equals(used.getValue()));
  }
}
