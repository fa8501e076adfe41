package dev.augur.predictor.solve.program;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Index;
import dev.augur.engine.schema.Table;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.value.Value;
import java.util.ArrayList;
import java.util.List;

/** What all versions of a row share: its table, and its key under the key's collations. */
public record RowId(TableName table, List<Object> key) {
  public static RowId of(Table table, Row row) {
    Index clustered = table.clusteredIndex();
    List<Object> key = new ArrayList<>();
    for (Value part : row.key()) {
      key.add(
          clustered == null
              ? part
              : table.columns().get(clustered.columns().get(key.size())).type().key(part));
    }
    return new RowId(table.name(), key);
  }
}
