package dev.augur.predictor.rerun;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Index;
import dev.augur.engine.schema.Table;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.Output;
import dev.augur.engine.sql.Query;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.store.Change;
import dev.augur.engine.store.Outcome;
import dev.augur.engine.store.Read;
import dev.augur.engine.store.State;
import dev.augur.engine.value.Value;
import dev.augur.trace.Cell;
import dev.augur.trace.Response;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Corrects the store from a plain read of one table that gave other values than the store did, so
 * that a write which was not followed spoils one read and not every later one.
 */
final class RevealedRows {
  private final Table table;
  private final List<Column> columns;
  private final State committed;

  private RevealedRows(Table table, List<Column> columns, State committed) {
    this.table = table;
    this.columns = columns;
    this.committed = committed;
  }

  /**
   * Null unless the statement lists bare columns of one table, so that only data can be at fault.
   */
  static @Nullable RevealedRows of(Command command, State committed) {
    Query.Block block = command instanceof Command.Select ? Listings.blockOf(command) : null;
    if (block == null
        || command.accesses().size() != 1
        || !block.sources().equals(command.accesses())) {
      return null;
    }
    List<Column> columns = new ArrayList<>();
    for (Output output : block.outputs()) {
      if (!(output.expression() instanceof Expression.ColumnRef reference)) {
        return null;
      }
      columns.add(reference.column());
    }
    return new RevealedRows(command.accesses().get(0).table(), columns, committed);
  }

  /**
   * The changes that make the committed rows what the server showed, or null if the response does
   * not say which rows differ and how.
   */
  @Nullable List<Change> corrections(Outcome outcome, Response.Rows recorded) {
    TableAccess access = outcome.reads().isEmpty() ? null : outcome.reads().get(0).access();
    if (outcome.reads().size() > recorded.rows().size()
        || committed.catalog().table(table.name()) == null) {
      return null;
    }
    for (Read read : outcome.reads()) {
      // What a snapshot shows says nothing about a row that has changed since.
      if (!read.row().equals(committed.row(table.name(), read.row().key()))) {
        return null;
      }
    }
    Row named =
        access != null && Listings.namesOneRow(access) ? outcome.reads().get(0).row() : null;
    List<Change> changes = new ArrayList<>();
    for (List<Cell> cells : recorded.rows()) {
      Value[] key =
          cells.size() != columns.size() ? null : named != null ? named.key() : key(cells);
      Row old = key == null ? null : committed.row(table.name(), key);
      if (key == null || (old == null && !columns.containsAll(table.columns()))) {
        return null;
      }
      Value[] values = old == null ? new Value[table.columns().size()] : old.values().clone();
      for (int at = 0; at < cells.size(); at++) {
        values[columns.get(at).position()] = columns.get(at).type().fromCell(cells.get(at));
      }
      if (old == null || !Arrays.equals(values, old.values())) {
        changes.add(new Change(table, old, new Row(key, values, old == null ? 0 : old.writer())));
      }
    }
    return changes.isEmpty() ? null : changes;
  }

  private Value @Nullable [] key(List<Cell> cells) {
    Index clustered = table.clusteredIndex();
    if (clustered == null || clustered.hasPrefix()) {
      return null;
    }
    Value[] key = new Value[clustered.columns().size()];
    for (int part = 0; part < key.length; part++) {
      Column column = table.columns().get(clustered.columns().get(part));
      int at = columns.indexOf(column);
      if (at < 0) {
        return null;
      }
      key[part] = column.type().fromCell(cells.get(at));
    }
    return key;
  }
}
