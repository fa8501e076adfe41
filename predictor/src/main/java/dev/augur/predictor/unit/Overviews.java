package dev.augur.predictor.unit;

import dev.augur.engine.schema.TableName;
import dev.augur.predictor.rerun.RecordedRun;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.result.Overview;
import dev.augur.trace.Database;
import dev.augur.trace.Event;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Sums up what a trace holds. */
public final class Overviews {

  private Overviews() {}

  public static Overview of(RecordedRun recording, Units units) {
    List<Event> events = recording.trace().events();
    long micros =
        events.isEmpty() ? 0 : events.get(events.size() - 1).time() - events.get(0).time();
    return new Overview(
        recording.trace().server().version(),
        Duration.ofNanos(1000 * micros),
        (int) events.stream().mapToInt(Event::session).distinct().count(),
        recording.coverage(),
        unitCounts(units.all()),
        tables(recording),
        shapes(recording),
        units.notes(),
        units.incomplete(),
        units.leftOut());
  }

  private static List<Overview.UnitCount> unitCounts(List<Unit> units) {
    List<Overview.UnitCount> counts = new ArrayList<>();
    for (Unit.Kind kind : Unit.Kind.values()) {
      List<Unit> some = units.stream().filter(unit -> unit.kind() == kind).toList();
      if (!some.isEmpty()) {
        int writing = (int) some.stream().filter(Unit::writes).count();
        counts.add(new Overview.UnitCount(kind.label(), some.size(), writing));
      }
    }
    return counts;
  }

  private static List<Overview.TableUse> tables(RecordedRun recording) {
    Map<TableName, Long> rows = new TreeMap<>();
    for (Database database : recording.trace().databases()) {
      for (Database.Table table : database.tables()) {
        TableName name = recording.start().catalog().name(database.name(), table.name());
        rows.put(name, (long) table.rows().size());
      }
    }
    Map<TableName, Long> reads = new HashMap<>();
    Map<TableName, Long> writes = new HashMap<>();
    for (Step step : recording.steps()) {
      for (TableName table : step.footprint().reads()) {
        (step.footprint().writes().contains(table) ? writes : reads).merge(table, 1L, Long::sum);
        rows.putIfAbsent(table, 0L);
      }
    }
    boolean qualified = rows.keySet().stream().map(TableName::database).distinct().count() > 1;
    List<Overview.TableUse> tables = new ArrayList<>();
    rows.forEach(
        (table, count) ->
            tables.add(
                new Overview.TableUse(
                    qualified ? table.toString() : table.name(),
                    count,
                    reads.getOrDefault(table, 0L),
                    writes.getOrDefault(table, 0L))));
    return tables;
  }

  private static List<Overview.ShapeUse> shapes(RecordedRun recording) {
    Map<String, Overview.ShapeUse> shapes = new LinkedHashMap<>();
    for (Step step : recording.steps()) {
      if (step.footprint().touchesTables()) {
        String shape = step.bound().shape().normalized();
        boolean modelled = step.isModelled();
        shapes.merge(
            shape,
            new Overview.ShapeUse(shape, 1, modelled ? 1 : 0, modelled ? null : step.reason()),
            Overviews::sum);
      }
    }
    return shapes.values().stream()
        .sorted(Comparator.comparingLong(Overview.ShapeUse::count).reversed())
        .toList();
  }

  private static Overview.ShapeUse sum(Overview.ShapeUse some, Overview.ShapeUse more) {
    return new Overview.ShapeUse(
        some.shape(),
        some.count() + more.count(),
        some.modelled() + more.modelled(),
        some.reason() == null ? more.reason() : some.reason());
  }
}
