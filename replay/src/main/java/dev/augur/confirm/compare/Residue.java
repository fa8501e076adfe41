package dev.augur.confirm.compare;

import dev.augur.confirm.copy.RowChange;
import java.util.List;
import java.util.Set;

/**
 * The changes that one run left behind.
 *
 * @param run which run it was. The states that one serial run passes through share it
 * @param keys the auto-increment values that the server handed out meanwhile
 * @param began seconds since 1970, as is {@code ended}
 */
public record Residue(int run, List<RowChange> changes, Set<String> keys, long began, long ended) {}
