package dev.augur.predictor.explain;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Column;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.store.Change;
import dev.augur.predictor.conflict.KindOfRow;
import dev.augur.predictor.result.Edge;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An edge between two statements of an execution.
 *
 * @param from an index into the execution's moves, as is {@code to}
 * @param subject null for session order
 * @param observed whether some serial order fails for just this reason
 */
public record Dependency(
    int from, int to, Edge.Kind kind, @Nullable Subject subject, boolean observed) {
  /**
   * The write that an edge is about.
   *
   * @param access how the reader meets it; null between two writes
   * @param seen the version that the reader matched, if any
   * @param columns those that changed and matter to the other statement
   * @param kindOfRow the table and, if its rows are names and values, the name
   */
  public record Subject(
      Change change,
      @Nullable TableAccess access,
      @Nullable Row seen,
      List<Column> columns,
      List<String> kindOfRow) {
    /**
     * Whether the write adds or removes the row, or changes whether the reader's conditions hold of
     * it.
     */
    public boolean concernsExistence() {
      return change.before() == null
          || change.after() == null
          || (access != null && (seen == null || !Collections.disjoint(conditions(), columns)));
    }

    /** The columns by which the reader chooses its rows. */
    List<Column> conditions() {
      TableAccess reader = access;
      return reader == null
          ? List.of()
          : reader.columns().stream()
              .filter(column -> ColumnRoles.isTested(column, reader))
              .toList();
    }

    boolean isAlike(Subject other) {
      return change.table().name().equals(other.change.table().name())
          && kindOfRow.equals(other.kindOfRow);
    }

    boolean isOfSameKind(Change other) {
      return change.table().name().equals(other.table().name()) && kindOfRow.equals(kindOf(other));
    }

    public boolean isSameRow(Subject other) {
      return isOfSameRow(other.change);
    }

    boolean isOfSameRow(Change other) {
      return change.table().name().equals(other.table().name())
          && Arrays.equals(change.row().key(), other.row().key());
    }

    static List<String> kindOf(Change change) {
      List<String> kind = new ArrayList<>(List.of(change.table().name().name()));
      for (int position : KindOfRow.columnsOf(change.table())) {
        kind.add(
            change.table().columns().get(position).name()
                + "="
                + KindOfRow.of(change.row().values()[position]));
      }
      return kind;
    }
  }

  /** The move that reads, or the second of two writes. */
  public int reader() {
    return kind == Edge.Kind.READ_WRITE ? from : to;
  }

  public int writer() {
    return kind == Edge.Kind.READ_WRITE ? to : from;
  }

  /** Edges that explain a response make a better story than those that merely hold. */
  int weight() {
    return observed ? 2 : kind == Edge.Kind.WRITE_WRITE ? 7 : 9;
  }
}
