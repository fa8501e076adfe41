package dev.augur.confirm.compare;

import dev.augur.confirm.copy.CopiedTable;
import dev.augur.predictor.result.DamagedRow;
import java.util.List;
import java.util.Set;

/**
 * How a race leaves one table otherwise than the nearest serial order does.
 *
 * @param columns those that hold a wrong value; empty if whole rows are too many or too few
 * @param keys what names the kind of row in a table of names and values, as {@code column=value}
 * @param phrase such as "account.balance ends as 50 where id = 1, and every serial order leaves 20"
 */
public record Wound(
    CopiedTable table,
    Set<String> columns,
    Set<String> keys,
    String phrase,
    List<DamagedRow> rows) {}
