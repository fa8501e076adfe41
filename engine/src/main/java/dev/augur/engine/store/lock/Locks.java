package dev.augur.engine.store.lock;

import dev.augur.engine.store.rows.Cut;
import dev.augur.engine.store.rows.KeyOrder;
import dev.augur.engine.store.tree.SmallMap;
import dev.augur.engine.value.Value;

/**
 * One transaction's explicit row locks. Immutable.
 *
 * <p>Record, gap and next-key locks are all ranges between two cuts, so a scan of any length is one
 * lock. A range locks each record inside it, and each gap that it overlaps. That also gives
 * InnoDB's inheritance: when a record goes away, the range overlaps the wider gap that is left.
 */
public final class Locks {
  public static final Locks NONE = new Locks(SmallMap.empty(), SmallMap.empty());

  private final SmallMap<KeyOrder, Ranges> shared;
  private final SmallMap<KeyOrder, Ranges> exclusive;

  private Locks(SmallMap<KeyOrder, Ranges> shared, SmallMap<KeyOrder, Ranges> exclusive) {
    this.shared = shared;
    this.exclusive = exclusive;
  }

  public Locks with(KeyOrder index, Cut from, Cut to, boolean isExclusive) {
    SmallMap<KeyOrder, Ranges> held = isExclusive ? exclusive : shared;
    Ranges before = held.get(index);
    Ranges after = (before == null ? new Ranges(index) : before).with(from, to);
    if (after == before) {
      return this;
    }
    return isExclusive
        ? new Locks(shared, held.with(index, after))
        : new Locks(held.with(index, after), exclusive);
  }

  public boolean isOn(KeyOrder index) {
    return exclusive.get(index) != null || shared.get(index) != null;
  }

  /** Whether another transaction must wait to lock the record. */
  public boolean blocksRecord(KeyOrder index, Value[] entry, boolean wantsExclusive) {
    Cut from = Cut.before(entry);
    Cut to = Cut.after(entry);
    return overlaps(exclusive, index, from, to)
        || (wantsExclusive && overlaps(shared, index, from, to));
  }

  /** Whether another transaction must wait to insert into the gap between two records. */
  public boolean blocksInsert(KeyOrder index, Cut from, Cut to) {
    return overlaps(exclusive, index, from, to) || overlaps(shared, index, from, to);
  }

  private static boolean overlaps(
      SmallMap<KeyOrder, Ranges> held, KeyOrder index, Cut from, Cut to) {
    Ranges ranges = held.get(index);
    return ranges != null && ranges.overlaps(from, to);
  }
}
