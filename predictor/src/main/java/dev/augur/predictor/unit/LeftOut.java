package dev.augur.predictor.unit;

import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.result.UnitAccount;
import dev.augur.trace.Trace;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Accounts for each transaction that used tables, or changed them, and is in no unit. */
final class LeftOut {
  /** Why, as a clause that goes on from "it was left out because". */
  private enum Reason {
    SET_UP("it is a test's set-up, assertions or cleaning"),
    DOUBTFUL("it is taken as a test's own, as nothing marks it as the application's"),
    ROLLED_BACK("its writes were rolled back"),
    ABORTED("the server aborted it"),
    OPEN("the recording ended before it did"),
    DEFINITION("it changes the schema"),
    TEMPORARY("it uses only temporary tables"),
    NOT_MODELLED("none of its statements could be run and modelled");

    private final String clause;

    Reason(String clause) {
      this.clause = clause;
    }
  }

  /** Work outside any request is listed by its connection. */
  private record Owner(Reason reason, String name) {}

  private LeftOut() {}

  /** One entry for each request, or connection, and reason. The transactions are in no unit. */
  static List<UnitAccount> of(Trace trace, List<Transaction> transactions) {
    Map<Owner, List<Step>> owners = new LinkedHashMap<>();
    for (Transaction transaction : transactions) {
      if (transaction.touchesTables() || transaction.changesSchema()) {
        String name =
            transaction.request == null
                ? "work on connection " + transaction.session()
                : "work of " + TaggedRequests.name(transaction, trace);
        Owner owner = new Owner(reason(transaction), name);
        transaction.steps.stream()
            .filter(step -> step.footprint().touchesTables() || transaction.changesSchema())
            .forEach(owners.computeIfAbsent(owner, unused -> new ArrayList<>())::add);
      }
    }
    List<UnitAccount> accounts = new ArrayList<>();
    owners.forEach(
        (owner, steps) ->
            accounts.add(
                UnitAccount.leftOut(
                    owner.name,
                    Callers.of(steps).describe(),
                    steps.size(),
                    steps.stream().anyMatch(Step::writes),
                    owner.reason.clause)));
    return accounts;
  }

  private static Reason reason(Transaction transaction) {
    if (transaction.changesSchema()) {
      return Reason.DEFINITION;
    }
    if (transaction.isTestsOwn()) {
      return transaction.role == Transaction.Role.SET_UP ? Reason.SET_UP : Reason.DOUBTFUL;
    }
    if (transaction.isUndone()) {
      return switch (transaction.ending) {
        case ABORTED -> Reason.ABORTED;
        case OPEN -> Reason.OPEN;
        case COMMITTED, ROLLED_BACK -> Reason.ROLLED_BACK;
      };
    }
    return transaction.has(TemporaryPreludes::usesShared) ? Reason.NOT_MODELLED : Reason.TEMPORARY;
  }
}
