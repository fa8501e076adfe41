package dev.augur.predictor.explain;

import dev.augur.engine.schema.Column;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.Query;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.store.Change;
import dev.augur.engine.store.Result;
import dev.augur.predictor.window.Move;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** An edge, from the side of the statement that sees, misses or overwrites the other's write. */
final class Encounter {
  /** An application need not look at every row of a longer result. */
  private static final int LONGEST_TARGETED_RESULT = 3;

  private final Scene scene;
  private final Dependency edge;
  private final Dependency.Subject subject;

  // Several rules ask for each of these.
  private @Nullable List<Column> columns;
  private @Nullable List<Column> states;
  private @Nullable List<Move> laterWrites;
  private @Nullable List<Copy> copies;

  Encounter(Scene scene, Dependency edge, Dependency.Subject subject) {
    this.scene = scene;
    this.edge = edge;
    this.subject = subject;
  }

  Scene scene() {
    return scene;
  }

  Dependency edge() {
    return edge;
  }

  Dependency.Subject subject() {
    return subject;
  }

  int at() {
    return edge.reader();
  }

  Move reader() {
    return scene.move(edge.reader());
  }

  Move writer() {
    return scene.move(edge.writer());
  }

  Change change() {
    return subject.change();
  }

  boolean isQuery() {
    return !reader().step().writes();
  }

  /** The reader's outermost SELECT, if it is one. */
  Query.@Nullable Block block() {
    return reader().call().command() instanceof Command.Select select
            && select.query() instanceof Query.Block block
        ? block
        : null;
  }

  boolean isListing() {
    return reader().outcome().result() instanceof Result.Rows rows
        && rows.rows().size() > LONGEST_TARGETED_RESULT;
  }

  /** Whether the write decides if the reader finds the row at all. */
  boolean decidesMatch() {
    TableAccess access = subject.access();
    if (change().before() == null || change().after() == null) {
      return true;
    }
    return access != null
        && (Dependencies.admits(reader(), access, change().before())
                != Dependencies.admits(reader(), access, change().after())
            || usesUp(access)
            || subject.columns().stream().anyMatch(column -> joinsBy(access, column)));
  }

  /** An update in place that comes second starts from a row which already fails the condition. */
  private boolean usesUp(TableAccess access) {
    return subject.seen() != null
        && isQuery()
        && !Dependencies.admits(reader(), access, change().after())
        && subject.conditions().stream()
            .filter(subject.columns()::contains)
            .anyMatch(column -> ColumnRoles.updatesInPlace(writer().step(), column));
  }

  private boolean joinsBy(TableAccess access, Column column) {
    Predicate<Expression> own = new Expression.ColumnRef(access, column)::equals;
    Predicate<Expression> foreign =
        part -> part instanceof Expression.ColumnRef other && other.access() != access;
    return reader().call().command() instanceof Command.Data data
        && data.accesses().size() > 1
        && data.expressions().stream()
            .anyMatch(
                top ->
                    top.contains(
                        part ->
                            part instanceof Expression.Comparison
                                && part.contains(own)
                                && part.contains(foreign)));
  }

  /** The columns that matter to the reader and that the write changes, but for clock stamps. */
  List<Column> columns() {
    if (columns == null) {
      columns =
          subject.columns().stream()
              .filter(column -> !ColumnRoles.isStamp(column, change(), writer()))
              .toList();
    }
    return columns;
  }

  /** Those of {@link #columns} that tell what may be done with the row. */
  List<Column> states() {
    if (states == null) {
      states =
          columns().stream()
              .filter(
                  column ->
                      ColumnRoles.isState(
                          column,
                          change(),
                          writer(),
                          () -> scene.guardsOn(change().table(), column)))
              .toList();
    }
    return states;
  }

  /** The writes that the reader's unit goes on to send. */
  List<Move> laterWrites() {
    if (laterWrites == null) {
      laterWrites =
          scene.after(at()).stream().map(scene::move).filter(move -> move.step().writes()).toList();
    }
    return laterWrites;
  }

  /** The stale values that the reader's unit goes on to store. */
  List<Copy> copies() {
    if (copies == null) {
      copies = Copy.allOf(this);
    }
    return copies;
  }

  /** What a move does to the row that the edge is about. */
  Optional<Change> changeOfRow(Move move) {
    return move.outcome().writes().stream().filter(subject::isOfSameRow).findFirst();
  }
}
