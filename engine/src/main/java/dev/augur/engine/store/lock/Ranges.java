package dev.augur.engine.store.lock;

import dev.augur.engine.store.rows.Cut;
import dev.augur.engine.store.rows.KeyOrder;
import dev.augur.engine.store.tree.Probe;
import dev.augur.engine.store.tree.Tree;

/** An immutable set of disjoint ranges of one index. Ranges that touch are merged. */
final class Ranges {
  private record Range(Cut from, Cut to) {}

  private final KeyOrder order;
  private final Tree<Range> ranges;

  Ranges(KeyOrder order) {
    this(order, Tree.empty());
  }

  private Ranges(KeyOrder order, Tree<Range> ranges) {
    this.order = order;
    this.ranges = ranges;
  }

  boolean overlaps(Cut from, Cut to) {
    Range last = ranges.floor(range -> order.compare(to, range.from) > 0 ? 1 : -1);
    return last != null && order.compare(last.to, from) > 0;
  }

  Ranges with(Cut from, Cut to) {
    Tree<Range> rest = ranges;
    Cut start = from;
    Cut end = to;
    for (Range last = rest.floor(at(to));
        last != null && order.compare(last.to, from) >= 0;
        last = rest.floor(at(to))) {
      boolean startsFirst = order.compare(last.from, from) <= 0;
      boolean endsLast = order.compare(last.to, to) >= 0;
      if (startsFirst && endsLast) {
        return this;
      }
      start = startsFirst ? last.from : start;
      end = endsLast ? last.to : end;
      rest = rest.remove(at(last.from));
    }
    return new Ranges(order, rest.put(at(start), new Range(start, end)));
  }

  private Probe<Range> at(Cut cut) {
    return range -> order.compare(cut, range.from);
  }
}
