package dev.augur.predictor.result;

/**
 * Work of one kind that the search did not do, or did only in part.
 *
 * @param reason a clause that goes on from "3 windows", and reads as well after "1 window"
 */
public record Shortfall(Measure measure, long count, String reason) {
  /** What is counted. */
  public enum Measure {
    SITE("code site"),
    GROUP("group"),
    WINDOW("window"),
    SCHEDULE("schedule");

    private final String noun;

    Measure(String noun) {
      this.noun = noun;
    }
  }

  /** Such as "3 windows dropped, as their units cannot overlap". */
  public String describe() {
    return count + " " + measure.noun + (count == 1 ? " " : "s ") + reason;
  }
}
