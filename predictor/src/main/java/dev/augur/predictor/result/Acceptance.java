package dev.augur.predictor.result;

import java.util.function.Predicate;

/**
 * Which races the user puts up with. They end no search, and no other race is folded under them.
 *
 * @param known whether a baseline holds a race
 * @param ignored whether a rule hides a race
 */
public record Acceptance(Predicate<CodeSite> known, Predicate<CodeSite> ignored) {
  public static final Acceptance NONE = new Acceptance(site -> false, site -> false);

  /** Whether the report will leave the race out, so that it needs no remedy. */
  public boolean hides(CodeSite site) {
    return known.test(site) || ignored.test(site);
  }
}
