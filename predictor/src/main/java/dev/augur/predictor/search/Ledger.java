package dev.augur.predictor.search;

import dev.augur.predictor.conflict.Conflicts;
import dev.augur.predictor.result.Account;
import dev.augur.predictor.result.Incompleteness;
import dev.augur.predictor.result.Search;
import dev.augur.predictor.result.Shortfall;
import dev.augur.predictor.result.UnitAccount;
import dev.augur.predictor.result.UnitAccount.Standing;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.unit.Units;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The account of one search. All that a report claims about its extent is derived here. */
public final class Ledger {
  final Tally tally = new Tally();

  /** Whether the conflicts alone show that there is no cycle. */
  boolean withoutPivots;

  /** Whether every unit was compared with every other, on the state that they share. */
  boolean comparedAll;

  /** Whether Z3 took all units as one window, and went through all of their schedules. */
  boolean solvedWhole;

  /** The longest cycles whose search has ended. */
  int searchedLength = 1;

  boolean timedOut;

  private final Units units;
  private final Conflicts conflicts;
  private final Bounds bounds;

  Ledger(Units units, Conflicts conflicts, Bounds bounds) {
    this.units = units;
    this.conflicts = conflicts;
    this.bounds = bounds;
  }

  public Tally tally() {
    return tally;
  }

  public Search search(String isolation) {
    boolean whole = coversWholeTrace();
    return new Search(
        isolation,
        units.all().size(),
        tally.windows,
        whole,
        bounds.unitsPerCycle(),
        bounds.instancesPerSite(),
        describe(whole),
        new Account(unitAccounts(), shortfalls()));
  }

  private boolean coversWholeTrace() {
    if (timedOut || !tally.undecided.isEmpty() || !units.incomplete().isEmpty()) {
      return false;
    }
    return withoutPivots
        || (comparedAll && tally.gaps().keySet().stream().allMatch(this::isClosed));
  }

  /** Z3 runs every order, but of the statements as recorded, and without twins. */
  private boolean isClosed(Gap gap) {
    return gap == Gap.ORDERED
        || (solvedWhole && (gap == Gap.PARTLY_EXPLORED || conflicts.inference().isLiteral()));
  }

  private String describe(boolean whole) {
    String twins = bounds.twins() != null ? ", and each unit against a copy of itself" : "";
    if (whole) {
      return "The search covered the whole trace: cycles of any length among its units"
          + twins
          + ".";
    }
    if (searchedLength < 2) {
      return "The search did not get through the cycles of 2 units.";
    }
    return "The search covered cycles of up to "
        + searchedLength
        + " units"
        + twins
        + ", with up to "
        + bounds.instancesPerSite()
        + " instances of each code site.";
  }

  private List<UnitAccount> unitAccounts() {
    Set<Long> searchedKinds = new HashSet<>();
    tally.searched.forEach(unit -> searchedKinds.add(conflicts.of(unit).kind()));
    List<UnitAccount> accounts = new ArrayList<>(units.all().size());
    for (Unit unit : units.all()) {
      accounts.add(accountOf(unit, searchedKinds));
    }
    accounts.addAll(units.leftOut());
    return accounts;
  }

  private UnitAccount accountOf(Unit unit, Set<Long> searchedKinds) {
    Standing standing = Standing.RULED_OUT;
    String reason = null;
    Gap gap = tally.passedOver.get(unit.number());
    if (!unit.modelled()) {
      reason = "a write or a lock of it is not modelled";
    } else if (tally.searched.contains(unit.number())) {
      standing = Standing.SEARCHED;
    } else if (gap == Gap.OUT_OF_TIME || (timedOut && gap == null)) {
      reason = "time ran out";
    } else if (tally.represented.contains(unit.number())
        || (!comparedAll
            && !searchedKinds.isEmpty()
            && searchedKinds.contains(conflicts.of(unit).kind()))) {
      standing = Standing.REPRESENTED;
    } else if (gap == Gap.BEHIND_RACES) {
      reason = "its longer cycles wait until the races are fixed";
    } else if (gap != null && gap != Gap.ORDERED) {
      reason = "none of its windows could be searched";
    }
    return new UnitAccount(
        unit.name(),
        unit.caller(),
        unit.steps().size(),
        unit.writes(),
        reason == null ? standing : Standing.LEFT_OUT,
        reason);
  }

  private List<Shortfall> shortfalls() {
    List<Shortfall> shortfalls = new ArrayList<>();
    tally
        .gaps()
        .forEach((gap, count) -> shortfalls.add(new Shortfall(gap.measure, count, gap.reason)));
    tally.droppedSchedules.forEach(
        (drop, count) ->
            shortfalls.add(
                new Shortfall(Shortfall.Measure.SCHEDULE, count, "dropped, as " + drop.reason())));
    return shortfalls;
  }

  /** Why this search, if it found nothing, is no all-clear. */
  public List<Incompleteness> incomplete() {
    List<Incompleteness> causes = new ArrayList<>();
    if (timedOut) {
      causes.add(
          Incompleteness.timeout(
              "among the cycles of "
                  + (searchedLength + 1)
                  + " units, after "
                  + tally.sites
                  + " code sites had been searched"));
    }
    for (String reason : tally.undecided) {
      causes.add(
          new Incompleteness(
              Incompleteness.Cause.UNDECIDED,
              "Some windows were not decided: " + reason + ".",
              "Check the statements concerned by hand, or predict at one of InnoDB's levels, where more SQL is followed."));
    }
    return causes;
  }
}
