package dev.augur.engine.store;

import org.pcollections.TreePMap;

/**
 * What a statement can change in its session, apart from the transaction.
 *
 * @param namedLocks how many times each is held
 * @param rowCount for {@code ROW_COUNT()}
 * @param foundRows for {@code FOUND_ROWS()}
 */
record SessionMemory(
    SessionSettings settings, TreePMap<String, Integer> namedLocks, long rowCount, long foundRows) {
  static SessionMemory of(SessionSettings settings) {
    return new SessionMemory(settings, TreePMap.empty(), 0, 0);
  }

  SessionMemory with(SessionSettings other) {
    return new SessionMemory(other, namedLocks, rowCount, foundRows);
  }
}
