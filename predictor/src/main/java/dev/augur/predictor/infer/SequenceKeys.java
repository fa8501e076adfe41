package dev.augur.predictor.infer;

import dev.augur.engine.schema.Catalog;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Routine;
import dev.augur.engine.schema.Table;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.sql.Command;
import dev.augur.engine.store.Change;
import dev.augur.engine.value.Value;
import dev.augur.predictor.rerun.RecordedRun;
import dev.augur.predictor.rerun.Step;
import dev.augur.trace.Response;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The keys that an application draws from a sequence, as Hibernate does by default. They are
 * literals in its INSERTs, but as much mere names as auto-increment values are. Thread-safe.
 *
 * <p>Hibernate draws a block of keys at once, so most INSERTs follow no draw. A table's keys count
 * as drawn if a sequence, or a table that stands in for one, is named {@code TABLE_seq}, or if one
 * of them is the first of a block that the recording shows being drawn, from a sequence or a
 * counter table.
 */
final class SequenceKeys {
  /** JPA's default allocation size. The value drawn is the block's first or its last. */
  private static final int BLOCK = 50;

  private static final Pattern DRAW =
      Pattern.compile("\\bnext\\s+value\\s+for\\b|\\bnextval\\b", Pattern.CASE_INSENSITIVE);

  private final RecordedRun recording;
  private @Nullable Map<TableName, Long> largestKeys;

  SequenceKeys(RecordedRun recording) {
    this.recording = recording;
  }

  /** The table's key, if its values are drawn from a sequence. */
  @Nullable Column drawnKeyOf(Table table) {
    Column key = candidateOf(table);
    return key != null && largestKeys().containsKey(table.name()) ? key : null;
  }

  /** A key that no recorded INSERT has, and that differs for each one that does. */
  long insteadOf(Table table, long drawn) {
    return drawn + largestKeys().getOrDefault(table.name(), 0L);
  }

  /** A key that is also a foreign key is its parent's. */
  private static @Nullable Column candidateOf(Table table) {
    Column key = table.keyColumn();
    return key == null
            || key.autoIncrement()
            || table.foreignKeys().stream()
                .anyMatch(each -> each.columns().contains(key.position()))
        ? null
        : key;
  }

  private synchronized Map<TableName, Long> largestKeys() {
    if (largestKeys == null) {
      largestKeys = findLargestKeys();
    }
    return largestKeys;
  }

  /** For each table with drawn keys, the largest that is inserted. */
  private Map<TableName, Long> findLargestKeys() {
    Map<TableName, Long> largest = new HashMap<>();
    Set<TableName> drawn = new HashSet<>();
    Set<Long> unusedDraws = new HashSet<>();
    for (Step step : recording.steps()) {
      if (isDraw(step) && step.statement().response() instanceof Response.Rows rows) {
        rows.rows().forEach(row -> unusedDraws.add(Value.of(row.get(0)).toDecimal().longValue()));
      }
      for (Advance advance : Advance.allOf(step.outcome())) {
        if (advance.looksLikeCounter()) {
          unusedDraws.addAll(List.of(advance.from(), advance.from() + 1, advance.to()));
        }
      }
      for (Change change : step.outcome().writes()) {
        Table table = change.table();
        Long started = Advance.startOf(change);
        if (started != null) {
          unusedDraws.add(started);
        }
        Column column = change.before() == null ? candidateOf(table) : null;
        Long key =
            column == null ? null : Advance.wholeNumber(change.row().values()[column.position()]);
        if (key != null) {
          if ((!largest.containsKey(table.name()) && hasOwnSequence(table, step.before().catalog()))
              || unusedDraws.remove(key)
              || unusedDraws.remove(key + BLOCK - 1)) {
            drawn.add(table.name());
          }
          largest.merge(table.name(), key, Math::max);
        }
      }
    }
    largest.keySet().retainAll(drawn);
    return largest;
  }

  private static boolean isDraw(Step step) {
    if (step.command() instanceof Command.Select select && !select.accesses().isEmpty()) {
      return select.outputs().size() == 1
          && select.accesses().size() == 1
          && select.accesses().get(0).table().standsInForSequence();
    }
    return (step.command() instanceof Command.Select
            || step.command() instanceof Command.Unmodelled)
        && DRAW.matcher(step.statement().sql()).find();
  }

  private static boolean hasOwnSequence(Table table, Catalog catalog) {
    for (String suffix : List.of("_seq", "_SEQ")) {
      TableName name = catalog.name(table.name().database(), table.name().name() + suffix);
      if (catalog.table(name) != null || catalog.routine(Routine.Kind.SEQUENCE, name) != null) {
        return true;
      }
    }
    return false;
  }
}
