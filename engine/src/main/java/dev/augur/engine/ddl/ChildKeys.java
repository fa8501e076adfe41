package dev.augur.engine.ddl;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.schema.ForeignKey;
import dev.augur.engine.schema.Table;
import dev.augur.engine.schema.TableName;
import java.util.Map;

/** Lets the foreign keys of other tables follow the new names of a table and its columns. */
final class ChildKeys {
  private ChildKeys() {}

  static void follow(Edit edit, TableName before, TableName after, Map<String, String> renamed) {
    if (after.equals(before) && renamed.isEmpty()) {
      return;
    }
    for (TableName childName :
        edit.catalog().referencing(before).stream().map(ForeignKey::child).distinct().toList()) {
      if (!childName.equals(after)) {
        Table child = requireNonNull(edit.catalog().table(childName));
        TableDraft draft = new TableDraft(child, edit.catalog().dialect());
        draft.foreignKeys.forEach(key -> key.follow(before, after, renamed));
        edit.replace(child, draft);
      }
    }
  }
}
