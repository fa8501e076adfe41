package dev.augur.benchmarks;

import dev.augur.benchmarks.workload.Cart;
import dev.augur.benchmarks.workload.HotRows;
import dev.augur.benchmarks.workload.SmallBank;
import dev.augur.benchmarks.workload.TpcC;
import dev.augur.benchmarks.workload.Voter;
import dev.augur.benchmarks.workload.Wikipedia;
import dev.augur.benchmarks.workload.Workload;
import java.util.List;

/** The workloads that can be run at any size. */
enum ScalableWorkload {
  SMALLBANK,
  VOTER,
  TPCC,
  WIKIPEDIA,
  CART,
  HOT_ROWS;

  static final List<ScalableWorkload> OLTP_BENCH = List.of(SMALLBANK, VOTER, TPCC, WIKIPEDIA);

  /** The scale multiplies the initial rows. At 1 they are few, so that a dozen units collide. */
  Workload at(int scale) {
    return switch (this) {
      case SMALLBANK -> new SmallBank(scale);
      case VOTER -> new Voter(scale);
      case TPCC -> new TpcC(scale);
      case WIKIPEDIA -> new Wikipedia(scale);
      case CART -> new Cart(scale);
      case HOT_ROWS -> new HotRows(scale);
    };
  }
}
