package dev.augur.predictor.conflict;

import java.util.Set;

/**
 * How two units can conflict.
 *
 * @param signature equal for pairs whose conflicts are between the same code sites, under the same
 *     protection
 * @param conflict the same, whichever code sends the statements, and whichever of a crowd they are
 * @param dependencies how many different edges could join the two, counted up to two
 * @param firstIsOpen whether the second can overtake the first: change what it has read, or see it
 *     half done, before it ends
 * @param mayDeadlock whether both lock rows that the other wants, and not all at one instant
 */
public record Link(
    long signature,
    long conflict,
    int dependencies,
    boolean firstIsOpen,
    boolean secondIsOpen,
    boolean mayDeadlock) {
  public static final Link NONE = new Link(0, 0, 0, false, false, false);

  public static Link between(UnitFootprint first, UnitFootprint second, Conflicts conflicts) {
    return new LinkFinder(first, second, conflicts, false, Set.of()).find();
  }

  /** The same, without the conflicts that have one of these families on both sides. */
  public static Link apartFrom(
      Set<Pattern> families, UnitFootprint first, UnitFootprint second, Conflicts conflicts) {
    return new LinkFinder(first, second, conflicts, false, families).find();
  }

  /** How the two would conflict if their keys named the same rows. */
  public static Link onSameRows(UnitFootprint first, UnitFootprint second, Conflicts conflicts) {
    return new LinkFinder(first, second, conflicts, true, Set.of()).find();
  }

  /** Whether the two alone could form a cycle. */
  public boolean mayCycle() {
    return dependencies > 1 && (firstIsOpen || secondIsOpen);
  }
}
