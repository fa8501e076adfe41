package dev.augur.confirm.result;

import dev.augur.predictor.result.DamagedRow;
import java.util.List;

/**
 * What came of forcing one race on the application.
 *
 * @param summary whole sentences that lead with the damage, or say why there is none
 * @param replies how each request of the race was answered; empty if no race was run
 * @param order the order that was forced, a sentence for each turn
 * @param rows where the race's rows differ from those of the serial orders
 */
public record Confirmation(
    Judgement judgement,
    String summary,
    List<Reply> replies,
    List<String> order,
    List<DamagedRow> rows) {
  public Confirmation {
    replies = List.copyOf(replies);
    order = List.copyOf(order);
    rows = List.copyOf(rows);
  }

  /** A judgement with no damage to show. */
  public static Confirmation of(Judgement judgement, String summary) {
    return new Confirmation(judgement, summary, List.of(), List.of(), List.of());
  }

  /**
   * One request's answer in the race.
   *
   * @param request its route, such as {@code POST /orders/{id}}
   * @param status such as {@code 200}, or the name of an exception
   */
  public record Reply(String request, String status) {}
}
