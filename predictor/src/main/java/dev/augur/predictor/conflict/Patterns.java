package dev.augur.predictor.conflict;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.bind.Shape;
import dev.augur.engine.schema.Catalog;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.ForeignKey;
import dev.augur.engine.schema.Table;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.TableAccess;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.unit.Unit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** The patterns of a trace's shapes, and what they show about its tables. Thread-safe. */
public final class Patterns {
  private final Map<Shape, List<Pattern>> byShape = new ConcurrentHashMap<>();
  private final Map<TableName, List<Pattern>> byTable = new HashMap<>();
  private final Map<Pattern, List<Integer>> users = new HashMap<>();
  private final Map<Pattern, List<Pattern>> partners = new ConcurrentHashMap<>();
  private final Map<Table, Long> constantColumns = new ConcurrentHashMap<>();

  Patterns(List<Unit> units) {
    for (Unit unit : units) {
      for (Step step : unit.modelled() ? unit.steps() : List.<Step>of()) {
        for (Pattern pattern : of(step)) {
          List<Integer> numbers = users.get(pattern);
          if (numbers == null) {
            numbers = new ArrayList<>();
            users.put(pattern, numbers);
            byTable.computeIfAbsent(pattern.tableName(), unused -> new ArrayList<>()).add(pattern);
          }
          if (numbers.isEmpty() || numbers.get(numbers.size() - 1) != unit.number()) {
            numbers.add(unit.number());
          }
        }
      }
    }
    byTable.values().forEach(this::joinFamilies);
  }

  /** Leaves only the leaders, each with the users of its whole family. */
  private void joinFamilies(List<Pattern> patterns) {
    Families.assign(patterns);
    Map<Pattern, List<Pattern>> families =
        patterns.stream().collect(Collectors.groupingBy(Pattern::leader));
    families.forEach(
        (leader, members) -> {
          if (members.size() > 1) {
            users.put(
                leader,
                members.stream()
                    .flatMap(member -> requireNonNull(users.remove(member)).stream())
                    .sorted()
                    .distinct()
                    .toList());
          }
        });
    patterns.retainAll(families.keySet());
  }

  List<Pattern> of(Step step) {
    if (!(step.command() instanceof Command.Data command)) {
      return List.of();
    }
    List<Pattern> known = byShape.get(step.bound().shape());
    return known != null
        ? known
        : byShape.computeIfAbsent(step.bound().shape(), unused -> build(command, step));
  }

  /** The leaders of the step's patterns. */
  public List<Pattern> familiesOf(Step step) {
    return of(step).stream().map(Pattern::leader).toList();
  }

  private static List<Pattern> build(Command.Data command, Step step) {
    Catalog catalog = step.before().catalog();
    long shape = step.bound().shape().normalized().hashCode();
    List<Pattern> patterns = new ArrayList<>();
    Set<TableName> named = new HashSet<>();
    Set<TableName> targets = new HashSet<>();
    for (Command.Data part : command.withTriggered()) {
      for (TableAccess access : part.accesses()) {
        patterns.add(
            new Pattern(
                part,
                access,
                part != command,
                Hashes.mix(shape, patterns.size()),
                catalog.dialect()));
        named.add(access.table().name());
      }
      part.targets().forEach(target -> targets.add(target.table().name()));
    }
    List<TableName> writes = step.footprint().writes();
    for (TableName name : step.footprint().reads()) {
      Table table = catalog.table(name);
      if (table != null) {
        boolean cascades =
            writes.contains(name)
                && (!targets.contains(name) || cascadesToTarget(command, table, writes));
        if (cascades || !named.contains(name)) {
          patterns.add(new Pattern(table, cascades, Hashes.mix(shape, patterns.size())));
        }
      }
    }
    return List.copyOf(patterns);
  }

  /** Whether a table that the statement or one of its triggers writes may also follow a parent. */
  private static boolean cascadesToTarget(
      Command.Data command, Table table, List<TableName> writes) {
    for (ForeignKey key : table.foreignKeys()) {
      boolean followsDelete = key.onDelete() != ForeignKey.Action.RESTRICT;
      if (command.triggers().isEmpty()
          ? followsDelete && command instanceof Command.Delete && key.parent().equals(table.name())
          : writes.contains(key.parent())
              && (followsDelete || key.onUpdate() != ForeignKey.Action.RESTRICT)) {
        return true;
      }
    }
    return false;
  }

  /** The numbers of the units that send it or another of its family, in order. */
  public List<Integer> users(Pattern pattern) {
    return users.getOrDefault(pattern.leader, List.of());
  }

  /** The leaders of the patterns that it could conflict with, were their rows the same. */
  public List<Pattern> partners(Pattern pattern) {
    return partners.computeIfAbsent(
        pattern.leader,
        unused ->
            onTable(pattern.tableName()).stream()
                .filter(
                    other ->
                        (pattern.sees(other)
                                && (pattern.observes || other.observes || other.deletes))
                            || (other.sees(pattern) && other.observes))
                .toList());
  }

  /** Whether any unit updates the column. */
  public boolean isUpdated(Table table, Column column) {
    return onTable(table.name()).stream()
        .anyMatch(pattern -> pattern.writes.get(column.position()));
  }

  private List<Pattern> onTable(TableName table) {
    return byTable.getOrDefault(table, List.of());
  }

  /**
   * The columns whose value goes with a row's key for good: nobody assigns them, or puts another
   * row under that key.
   */
  long constantColumns(Table table) {
    return constantColumns.computeIfAbsent(
        table,
        unused -> {
          BitSet assigned = new BitSet();
          boolean deleted = false;
          boolean inserted = false;
          for (Pattern pattern : onTable(table.name())) {
            assigned.or(pattern.writes);
            deleted |= pattern.deletes;
            inserted |= pattern.inserts;
          }
          boolean rekeyed =
              table.indexes().stream()
                  .anyMatch(
                      index -> index.unique() && index.columns().stream().anyMatch(assigned::get));
          long all = -1L >>> -Math.min(Pattern.MASKED_COLUMNS, table.columns().size());
          return rekeyed || (deleted && inserted)
              ? 0
              : all & ~(assigned.isEmpty() ? 0 : assigned.toLongArray()[0]);
        });
  }
}
