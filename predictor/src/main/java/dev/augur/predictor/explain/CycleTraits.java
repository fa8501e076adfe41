package dev.augur.predictor.explain;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.schema.Column;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Query;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.result.Edge;
import dev.augur.predictor.window.Move;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** What {@link Anomalies} asks about a cycle. The questions after {@link #isPair} need a pair. */
record CycleTraits(Race race) {
  boolean isEmpty() {
    return race.cycle().isEmpty();
  }

  boolean isClosed() {
    return race.isClosed();
  }

  boolean isFirstLook() {
    return race.judgement().reason().equals(FirstLook.REASON);
  }

  boolean isOfWrites() {
    return race.cycle().stream()
        .allMatch(
            edge ->
                edge.subject() != null
                    && !edge.observed()
                    && race.move(edge.reader()).step().writes());
  }

  long staleReads() {
    return race.cycle().stream().filter(edge -> edge.kind() == Edge.Kind.READ_WRITE).count();
  }

  boolean isAllStale() {
    return staleReads() == race.cycle().size();
  }

  boolean hasReadOnlyUnit() {
    return race.cycle().stream()
        .anyMatch(
            edge -> !race.execution().window().units().get(race.move(edge.from()).unit()).writes());
  }

  /** Whether it is two edges about rows, one of them a stale read. */
  boolean isPair() {
    return race.cycle().size() == 2
        && race.cycle().stream().allMatch(edge -> edge.subject() != null)
        && staleReads() > 0;
  }

  /** Whether the reader stores a value in the very column that it came from. */
  boolean overwritesWithStale() {
    Bearing lead = race.judgement().bearings().get(0);
    return subject(0).isSameRow(subject(1))
        && (lead.use() == Bearing.Use.REBUILT
            || lead.stored().stream().anyMatch(target -> lead.columns().contains(target.column())));
  }

  /** Whether the reader counts or adds up rows, and updates another with the result. */
  boolean storesStaleTotal() {
    return race.move(race.cycle().get(0).reader()).call().command() instanceof Command.Select select
        && select.query() instanceof Query.Block block
        && block.isGrouped()
        && race.judgement().damage().stream()
            .flatMap(order -> order.differences().stream())
            .anyMatch(row -> row.start() != null);
  }

  boolean seesWrite() {
    return race.cycle().stream().anyMatch(edge -> edge.kind() == Edge.Kind.WRITE_READ);
  }

  boolean seesMidway() {
    return seesWrite()
        && (race.cycle().get(0).reader() == race.cycle().get(1).reader()
            || (isOfOneColumn() && !isOfOneWrite()));
  }

  boolean isOfOneWrite() {
    return subject(0).change() == subject(1).change();
  }

  boolean isOfOneColumn() {
    return subject(0).isSameRow(subject(1))
        && !Collections.disjoint(subject(0).columns(), subject(1).columns());
  }

  boolean concernsNewRow() {
    return subject(0).change().before() == null || subject(1).change().before() == null;
  }

  boolean overwrites() {
    return race.cycle().stream()
        .anyMatch(edge -> !race.move(edge.reader()).outcome().writes().isEmpty());
  }

  /** Whether every write on the cycle has the server compute what changes, stamps aside. */
  boolean updatesInPlace() {
    Move writer = race.move(race.cycle().get(0).writer());
    List<Column> columns =
        subject(0).columns().stream()
            .filter(column -> !ColumnRoles.isStamp(column, subject(0).change(), writer))
            .toList();
    return !columns.isEmpty()
        && race.cycle().stream()
            .flatMap(edge -> Stream.of(edge.from(), edge.to()))
            .map(at -> race.move(at).step())
            .filter(Step::writes)
            .allMatch(
                step ->
                    columns.stream().allMatch(column -> ColumnRoles.updatesInPlace(step, column)));
  }

  private Dependency.Subject subject(int edge) {
    return requireNonNull(race.cycle().get(edge).subject());
  }
}
