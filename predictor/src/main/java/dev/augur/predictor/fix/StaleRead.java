package dev.augur.predictor.fix;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Table;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.store.Read;
import dev.augur.predictor.explain.Dependency;
import dev.augur.predictor.explain.Race;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.result.Edge;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.window.Move;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A query whose answer another unit makes untrue.
 *
 * @param access how it meets the table that the other writes
 * @param columns those of its columns that the other changes; none are known for a hazard
 */
record StaleRead(Unit unit, Step query, TableAccess access, List<Column> columns) {
  /** The queries on a race's cycle. Those that miss a write come first. */
  static List<StaleRead> allOf(Race race) {
    List<StaleRead> reads = new ArrayList<>();
    for (Dependency edge :
        race.cycle().stream()
            .sorted(Comparator.comparing(each -> each.kind() != Edge.Kind.READ_WRITE))
            .toList()) {
      Dependency.Subject subject = edge.subject();
      TableAccess access = subject == null ? null : subject.access();
      Move reader = race.move(edge.reader());
      if (subject != null && access != null && reader.call().command() instanceof Command.Select) {
        reads.add(
            new StaleRead(
                race.execution().window().units().get(reader.unit()),
                reader.step(),
                access,
                subject.columns()));
      }
    }
    return reads;
  }

  /** The unit's last query before a write, for the write's table and for each of its parents. */
  static List<StaleRead> before(Step write, Unit unit) {
    Set<TableName> tables = new HashSet<>(write.footprint().writes());
    write
        .command()
        .accesses()
        .forEach(access -> access.table().foreignKeys().forEach(key -> tables.add(key.parent())));
    List<StaleRead> reads = new ArrayList<>();
    for (int at = unit.steps().indexOf(write) - 1; at >= 0; at--) {
      Step step = unit.steps().get(at);
      for (TableAccess access : step.command().accesses()) {
        if (step.command() instanceof Command.Select && tables.remove(access.table().name())) {
          reads.add(new StaleRead(unit, step, access, List.of()));
        }
      }
    }
    return reads;
  }

  Table table() {
    return access.table();
  }

  int position() {
    return unit.steps().indexOf(query);
  }

  /** What the unit sends afterwards. */
  List<Step> later() {
    return unit.steps().subList(position() + 1, unit.steps().size());
  }

  /** The rows of the table that it matched when it was recorded. */
  List<Row> found() {
    return query.outcome().reads().stream()
        .filter(read -> read.access() == access)
        .map(Read::row)
        .toList();
  }

  /** The unit's next plain UPDATE or DELETE of just a row that was read, named by its key. */
  Optional<Step> writeOfSameRow() {
    List<Row> found = found();
    return later().stream()
        .filter(
            step -> {
              Row row = onlyRowOf(step);
              return row != null
                  && step.command().accesses().get(0).table() == table()
                  && found.stream().anyMatch(seen -> Arrays.equals(seen.key(), row.key()));
            })
        .findFirst();
  }

  /** The row as it was before, if the step is a plain UPDATE or DELETE of one row by its key. */
  static @Nullable Row onlyRowOf(Step step) {
    Command command = step.command();
    return (command instanceof Command.Update || command instanceof Command.Delete)
            && command.accesses().size() == 1
            && command.accesses().get(0).equalities().intendedKey() != null
            && step.outcome().reads().size() == 1
        ? step.outcome().reads().get(0).row()
        : null;
  }
}
