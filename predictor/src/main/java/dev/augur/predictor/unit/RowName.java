package dev.augur.predictor.unit;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Table;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.value.Value;
import java.util.Arrays;

/** A row of one test, by its key's text, which a reference to the row spells the same way. */
record RowName(int test, TableName table, String key) {
  static RowName of(int test, Table table, Row row) {
    Value[] key = row.key();
    return new RowName(test, table.name(), key.length == 1 ? key[0].text() : Arrays.toString(key));
  }
}
