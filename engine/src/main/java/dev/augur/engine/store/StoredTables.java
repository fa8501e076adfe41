package dev.augur.engine.store;

import dev.augur.engine.schema.TableName;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The tables of one state, by name. Immutable. Every commit makes a version, so a name has one
 * place in all of them, and the places are in blocks of which only one is copied.
 */
final class StoredTables {
  private static final int BLOCK = 16;

  private final Places places;
  private final @Nullable StoredTable[][] blocks;

  private record Places(Map<TableName, Integer> byName, AtomicInteger count) {
    int of(TableName name) {
      Integer place = byName.get(name);
      return place != null
          ? place
          : byName.computeIfAbsent(name, unused -> count.getAndIncrement());
    }
  }

  StoredTables() {
    this(new Places(new ConcurrentHashMap<>(), new AtomicInteger()), new StoredTable[0][]);
  }

  private StoredTables(Places places, @Nullable StoredTable[][] blocks) {
    this.places = places;
    this.blocks = blocks;
  }

  @Nullable StoredTable find(TableName name) {
    int place = places.of(name);
    StoredTable[] block = blockOf(place);
    return block == null ? null : block[place % BLOCK];
  }

  /** With this table under the name, or with none. */
  StoredTables with(TableName name, @Nullable StoredTable table) {
    int place = places.of(name);
    StoredTable[] old = blockOf(place);
    // Arrays.copyOf is a reflective call without the optimizing compiler.
    StoredTable[] block = new StoredTable[BLOCK];
    if (old != null) {
      System.arraycopy(old, 0, block, 0, BLOCK);
    }
    block[place % BLOCK] = table;
    StoredTable[][] copy = new StoredTable[Math.max(blocks.length, place / BLOCK + 1)][];
    System.arraycopy(blocks, 0, copy, 0, blocks.length);
    copy[place / BLOCK] = block;
    return new StoredTables(places, copy);
  }

  private StoredTable @Nullable [] blockOf(int place) {
    return place / BLOCK < blocks.length ? blocks[place / BLOCK] : null;
  }
}
