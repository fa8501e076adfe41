package dev.augur.predictor.result;

import java.util.List;

/**
 * The place in the application that a finding is about.
 *
 * @param fingerprint the same in every recording of the application, whatever its data
 * @param formerFingerprints those under which a baseline of version 1 may hold the same race
 * @param shapes the conflicting statements without their values, sorted
 * @param tables without their database
 * @param columns as {@code table.column}
 * @param keys literals that name a kind of row, as {@code column=value}
 * @param callers what the statements' comments say about the code that sent them
 */
public record CodeSite(
    String fingerprint,
    List<String> formerFingerprints,
    List<String> shapes,
    List<String> tables,
    List<String> columns,
    List<String> keys,
    List<String> callers) {
  public CodeSite {
    formerFingerprints = List.copyOf(formerFingerprints);
    shapes = List.copyOf(shapes);
    tables = List.copyOf(tables);
    columns = List.copyOf(columns);
    keys = List.copyOf(keys);
    callers = List.copyOf(callers);
  }
}
