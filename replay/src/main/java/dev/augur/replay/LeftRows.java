package dev.augur.replay;

import dev.augur.replay.plan.ReplayPlan;
import dev.augur.trace.Cell;
import dev.augur.trace.Response;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * What one run has left in the tables that it may write.
 *
 * @param tables in the plan's order
 */
record LeftRows(List<Response.Rows> tables) {
  static LeftRows read(ServerLink link, ReplayPlan plan) throws SQLException {
    List<Response.Rows> tables = new ArrayList<>();
    for (String query : plan.inspections()) {
      tables.add(new Response.Rows(List.of(), link.query(query)));
    }
    return new LeftRows(tables);
  }

  /**
   * Whether another order left the same.
   *
   * @param again from a second run of this order. A column in which the two differ holds values
   *     that the server makes anew, and does not count
   */
  boolean sameAs(LeftRows other, LeftRows again) {
    for (int at = 0; at < tables.size(); at++) {
      Response.Rows own = tables.get(at);
      Response.Rows repeated = again.tables.get(at);
      List<Integer> noise =
          IntStream.range(0, own.rows().isEmpty() ? 0 : own.rows().get(0).size())
              .filter(column -> !key(own, column).equals(key(repeated, column)))
              .boxed()
              .toList();
      if (!ReplayedResponses.key(own, noise, Map.of())
          .equals(ReplayedResponses.key(other.tables.get(at), noise, Map.of()))) {
        return false;
      }
    }
    return true;
  }

  private static String key(Response.Rows table, int column) {
    List<List<Cell>> cells = table.rows().stream().map(row -> List.of(row.get(column))).toList();
    return ReplayedResponses.key(new Response.Rows(List.of(), cells), List.of(), Map.of());
  }
}
