package dev.augur.predictor.result;

import org.jspecify.annotations.Nullable;

/**
 * What became of one unit, or of some statements that never became one.
 *
 * @param name which part of the recording it is, for a reader
 * @param caller its route, or the code that sent it, if that is known
 * @param reason a clause that goes on from "it was left out because"; null unless it was
 */
public record UnitAccount(
    String name,
    @Nullable String caller,
    int statements,
    boolean writes,
    Standing standing,
    @Nullable String reason) {
  /** How the search dealt with a unit. */
  public enum Standing {
    SEARCHED("searched"),
    RULED_OUT("ruled out by their conflicts"),
    /** It could be on a cycle, and other instances of the same code were searched in its place. */
    REPRESENTED("represented by other instances of their code"),
    LEFT_OUT("left out");

    private final String label;

    Standing(String label) {
      this.label = label;
    }

    /** What goes after "12 units". */
    public String label() {
      return label;
    }
  }

  /** The account of what was kept from the search. */
  public static UnitAccount leftOut(
      String name, @Nullable String caller, int statements, boolean writes, String reason) {
    return new UnitAccount(name, caller, statements, writes, Standing.LEFT_OUT, reason);
  }
}
