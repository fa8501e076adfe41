package dev.augur.predictor.explain;

import dev.augur.engine.schema.Table;
import dev.augur.predictor.conflict.Conflicts;
import dev.augur.predictor.conflict.UnitFootprint;
import dev.augur.predictor.result.CodeSite;
import dev.augur.predictor.result.Fingerprints;
import dev.augur.predictor.unit.Callers;
import dev.augur.predictor.window.Execution;
import dev.augur.predictor.window.Move;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Names the code behind some statements of one execution, in terms that do not depend on the data.
 */
final class CodeSites {
  private final Execution execution;
  private final Conflicts conflicts;
  private final Map<Integer, UnitFootprint> footprints = new HashMap<>();

  CodeSites(Execution execution, Conflicts conflicts) {
    this.execution = execution;
    this.conflicts = conflicts;
  }

  CodeSite of(List<Dependency> cycle) {
    List<Move> moves = new ArrayList<>();
    Set<String> tables = new TreeSet<>();
    Set<String> columns = new TreeSet<>();
    Set<String> keys = new TreeSet<>();
    for (Dependency dependency : cycle) {
      Dependency.Subject subject = dependency.subject();
      if (subject != null) {
        Table table = subject.change().table();
        moves.add(execution.moves().get(dependency.from()));
        moves.add(execution.moves().get(dependency.to()));
        tables.add(table.name().name());
        subject.columns().forEach(column -> columns.add(table.name().name() + "." + column.name()));
        subject.kindOfRow().stream().skip(1).forEach(keys::add);
      }
    }
    if (moves.isEmpty()) {
      return of("race", execution.moves().stream().filter(Move::divergent).toList());
    }
    return site("race", moves, tables, columns, keys);
  }

  /**
   * The site of whole statements. {@code purpose} keeps a hazard's fingerprint apart from a
   * finding's.
   */
  CodeSite of(String purpose, List<Move> moves) {
    Set<String> tables = new TreeSet<>();
    Set<String> keys = new TreeSet<>();
    for (Move move : moves) {
      move.call().command().accesses().forEach(access -> tables.add(access.table().name().name()));
      UnitFootprint footprint =
          footprints.computeIfAbsent(
              move.unit(), unit -> conflicts.of(execution.window().units().get(unit)));
      footprint.touchesOf(move.step()).forEach(touch -> keys.addAll(touch.kinds()));
    }
    return site(purpose, moves, tables, Set.of(), keys);
  }

  private CodeSite site(
      String purpose, List<Move> moves, Set<String> tables, Set<String> columns, Set<String> keys) {
    Set<String> shapes = new TreeSet<>();
    Set<String> callers = new TreeSet<>();
    for (Move move : moves) {
      shapes.add(move.step().bound().shape().normalized());
      String own = Callers.of(move.step()).describe();
      String caller = own != null ? own : execution.window().units().get(move.unit()).caller();
      if (caller != null) {
        callers.add(caller);
      }
    }
    String fingerprint =
        Fingerprints.of(
            Stream.of(List.of(purpose), shapes, keys).flatMap(Collection::stream).toList());
    return new CodeSite(
        fingerprint,
        List.of(fingerprint),
        List.copyOf(shapes),
        List.copyOf(tables),
        List.copyOf(columns),
        List.copyOf(keys),
        List.copyOf(callers));
  }
}
