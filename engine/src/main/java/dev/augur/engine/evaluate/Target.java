package dev.augur.engine.evaluate;

import dev.augur.engine.schema.Column;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.value.Value;
import java.util.List;

/**
 * A row that a statement updates.
 *
 * @param values the whole row after the assignments, before generated and {@code ON UPDATE} columns
 *     follow
 */
@SuppressWarnings("ArrayRecordComponent")
public record Target(TableAccess access, Row row, Value[] values, List<Column> assigned) {}
