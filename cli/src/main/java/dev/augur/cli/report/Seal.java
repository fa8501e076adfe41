package dev.augur.cli.report;

import dev.augur.trace.Cell;

/**
 * What ties a saved analysis to its trace.
 *
 * @param checksum of the trace's file
 * @param box the prediction with its secrets and starting rows, encrypted under a key that only the
 *     trace's bytes give; empty if it has no witness
 */
public record Seal(String checksum, Cell.Bytes box) {}
