package dev.augur.predictor.explain;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Table;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.store.Change;
import dev.augur.engine.store.Outcome;
import dev.augur.engine.store.Read;
import dev.augur.engine.value.Value;
import dev.augur.predictor.result.Edge;
import dev.augur.predictor.window.Changes;
import dev.augur.predictor.window.Execution;
import dev.augur.predictor.window.Move;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The edges of an execution, from the rows that each statement matched in it or would match in a
 * serial order.
 */
final class Dependencies {
  private final List<Move> moves;
  private final Map<RowName, List<Written>> writes = new LinkedHashMap<>();
  private final Set<Table> writtenTables = new HashSet<>();
  private final Map<Integer, Integer> moveOfWriter = new HashMap<>();
  private final Map<List<Object>, Dependency> found = new LinkedHashMap<>();
  private final IdentityHashMap<List<Read>, Map<Sighting, Row>> sighted;

  private record RowName(TableName table, List<Value> key) {
    RowName(Table table, Row row) {
      this(table.name(), Arrays.asList(row.key()));
    }

    // Written out, as every row that is read is looked up.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof RowName that && table.equals(that.table) && key.equals(that.key);
    }

    @Override
    public int hashCode() {
      return 31 * table.hashCode() + key.hashCode();
    }
  }

  private record Written(int move, Change change, List<String> kind) {}

  private record Sighting(TableAccess access, RowName row) {}

  /**
   * Which of a statement's rows are written ones. The violations of a window mostly write the same
   * rows and share their reads, of which a sum has very many. For one thread.
   */
  static final class Sightings {
    private final Map<Set<RowName>, IdentityHashMap<List<Read>, Map<Sighting, Row>>> byWrittenRows =
        new HashMap<>();
  }

  private Dependencies(Execution execution, List<Outcome[]> serial, Sightings earlier) {
    moves = execution.moves();
    for (int at = 0; at < moves.size(); at++) {
      for (Change change : writesOf(at, serial)) {
        moveOfWriter.put(moves.get(at).call().number(), at);
        writtenTables.add(change.table());
        Written written = new Written(at, change, Dependency.Subject.kindOf(change));
        Stream.of(change.before(), change.after())
            .filter(Objects::nonNull)
            .map(row -> new RowName(change.table(), row))
            .distinct()
            .forEach(row -> writes.computeIfAbsent(row, unused -> new ArrayList<>()).add(written));
      }
    }
    sighted =
        earlier.byWrittenRows.computeIfAbsent(writes.keySet(), unused -> new IdentityHashMap<>());
  }

  /**
   * An update that finds its values already there is a write all the same. A serial order shows
   * what it changes.
   */
  private List<Change> writesOf(int move, List<Outcome[]> serial) {
    Outcome outcome = moves.get(move).outcome();
    List<Change> changes = new ArrayList<>(outcome.writes());
    if (!moves.get(move).step().writes()) {
      return changes;
    }
    Set<RowName> unchanged = new HashSet<>();
    outcome.reads().stream()
        .filter(read -> read.access().isTarget())
        .forEach(read -> unchanged.add(new RowName(read.access().table(), read.row())));
    changes.forEach(change -> unchanged.remove(new RowName(change.table(), change.row())));
    for (Outcome[] run : serial) {
      for (Change change : run[move].writes()) {
        if (change.before() != null
            && change.after() != null
            && unchanged.remove(new RowName(change.table(), change.row()))) {
          changes.add(change);
        }
      }
    }
    return changes;
  }

  /** At most one of each kind between two statements. */
  static List<Dependency> of(Execution execution, List<Outcome[]> serial, Sightings earlier) {
    Dependencies dependencies = new Dependencies(execution, serial, earlier);
    for (int move = 0; move < execution.moves().size(); move++) {
      if (!execution.moves().get(move).inert()) {
        dependencies.addReads(move, serial);
      }
    }
    dependencies.addOverwrites();
    dependencies.addSessionOrder(execution);
    return List.copyOf(dependencies.found.values());
  }

  private void addReads(int move, List<Outcome[]> serial) {
    Outcome outcome = moves.get(move).outcome();
    Map<Sighting, Row> seen = sightings(outcome);
    for (Outcome[] run : serial) {
      Map<Sighting, Row> otherwise = sightings(run[move]);
      if (seen.isEmpty() && otherwise.isEmpty()) {
        continue;
      }
      boolean fails = !run[move].result().sameAs(outcome.result());
      seen.forEach(
          (sighting, row) ->
              addSeen(
                  move,
                  sighting,
                  row,
                  fails && differ(sighting.access, row, otherwise.get(sighting))));
      otherwise.forEach(
          (sighting, row) -> {
            if (!seen.containsKey(sighting)) {
              addUnseen(move, sighting, row, fails);
            }
          });
    }
  }

  private Map<Sighting, Row> sightings(Outcome outcome) {
    return outcome.reads().isEmpty()
        ? Map.of()
        : sighted.computeIfAbsent(outcome.reads(), this::findSightings);
  }

  private Map<Sighting, Row> findSightings(List<Read> reads) {
    Map<Sighting, Row> sightings = new LinkedHashMap<>();
    for (Read read : reads) {
      RowName row =
          writtenTables.contains(read.access().table())
              ? new RowName(read.access().table(), read.row())
              : null;
      if (row != null && writes.containsKey(row)) {
        sightings.putIfAbsent(new Sighting(read.access(), row), read.row());
      }
    }
    return sightings;
  }

  private static boolean differ(TableAccess access, Row row, @Nullable Row other) {
    return other == null
        || access.isTarget()
        || !Changes.seenBy(new Change(access.table(), row, other), access).isEmpty();
  }

  /** The statement saw the writes up to the version that it matched, and none after. */
  private void addSeen(int move, Sighting sighting, Row row, boolean observed) {
    int version = moveOfWriter.getOrDefault(row.writer(), -1);
    for (Written written : requireNonNull(writes.get(sighting.row))) {
      add(move, written, written.move <= version, sighting.access, row, observed);
    }
  }

  /**
   * The statement missed the version that matches: it came before that write, or after the next.
   */
  private void addUnseen(int move, Sighting sighting, Row matching, boolean observed) {
    int version = moveOfWriter.getOrDefault(matching.writer(), -1);
    for (Written written : requireNonNull(writes.get(sighting.row))) {
      boolean brings =
          written.move < version
              && !admits(moves.get(move), sighting.access, written.change.before())
              && admits(moves.get(move), sighting.access, written.change.after());
      if (brings || written.move == version || (written.move > version && written.move < move)) {
        add(move, written, written.move > version, sighting.access, null, observed);
      }
    }
  }

  /** Whether a version of a row meets the conditions that the move puts on its table alone. */
  static boolean admits(Move move, TableAccess access, @Nullable Row row) {
    return Changes.isAdmitted(row, access, move.step().with(move.call(), move.outcome()));
  }

  private void add(
      int reader,
      Written written,
      boolean saw,
      TableAccess access,
      @Nullable Row seen,
      boolean observed) {
    Change change = written.change;
    List<Column> columns = Changes.seenBy(change, access);
    if (!columns.isEmpty() || change.before() == null || change.after() == null) {
      Dependency.Subject subject =
          new Dependency.Subject(change, access, seen, columns, written.kind);
      add(
          saw
              ? new Dependency(written.move, reader, Edge.Kind.WRITE_READ, subject, observed)
              : new Dependency(reader, written.move, Edge.Kind.READ_WRITE, subject, observed));
    }
  }

  private void addOverwrites() {
    for (List<Written> versions : writes.values()) {
      for (int later = 1; later < versions.size(); later++) {
        Written second = versions.get(later);
        for (Written first : versions.subList(Math.max(0, later - 8), later)) {
          List<Column> columns =
              Changes.columnsOf(first.change).stream()
                  .filter(second.change.assigned()::contains)
                  .toList();
          if (!columns.isEmpty()) {
            add(
                new Dependency(
                    first.move,
                    second.move,
                    Edge.Kind.WRITE_WRITE,
                    new Dependency.Subject(first.change, null, null, columns, first.kind),
                    false));
          }
        }
      }
    }
  }

  private void addSessionOrder(Execution execution) {
    for (int earlier : execution.units()) {
      for (int later : execution.units()) {
        if (execution.window().precedes(earlier, later)) {
          List<Move> before = execution.movesOf(earlier);
          add(
              new Dependency(
                  moves.indexOf(before.get(before.size() - 1)),
                  moves.indexOf(execution.movesOf(later).get(0)),
                  Edge.Kind.SESSION,
                  null,
                  true));
        }
      }
    }
  }

  private void add(Dependency dependency) {
    if (moves.get(dependency.from()).unit() != moves.get(dependency.to()).unit()) {
      found.merge(
          List.of(dependency.from(), dependency.to(), dependency.kind()),
          dependency,
          (old, fresh) -> fresh.weight() < old.weight() ? fresh : old);
    }
  }
}
