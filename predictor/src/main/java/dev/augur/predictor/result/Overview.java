package dev.augur.predictor.result;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a trace holds, for the user whose report is empty.
 *
 * @param units how many there are of each kind, such as "transaction" or "tagged request"
 * @param shapes most frequent first
 * @param account by request: what was left out before any search and, after one, every unit too
 */
public record Overview(
    String server,
    Duration length,
    int sessions,
    Coverage statements,
    List<UnitCount> units,
    List<TableUse> tables,
    List<ShapeUse> shapes,
    List<String> notes,
    List<Incompleteness> incomplete,
    List<UnitAccount> account) {
  /** The same, with what a search of the trace made of each unit. */
  public Overview after(Prediction searched) {
    return new Overview(
        server,
        length,
        sessions,
        statements,
        units,
        tables,
        shapes,
        notes,
        searched.incomplete(),
        searched.search().account().units());
  }

  /** Units of one kind, and how many of them commit a write. */
  public record UnitCount(String kind, int count, int writing) {}

  /** A table, its initial rows, and how many statements read and write it. */
  public record TableUse(String name, long rows, long reads, long writes) {}

  /** Statements of one shape; {@code reason} says why some are not modelled. */
  public record ShapeUse(String shape, long count, long modelled, @Nullable String reason) {}
}
