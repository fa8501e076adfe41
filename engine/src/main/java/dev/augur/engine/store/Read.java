package dev.augur.engine.store;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.sql.TableAccess;

/** A row that met its table's conjuncts, or that an insert met as a duplicate. */
public record Read(TableAccess access, Row row) {}
