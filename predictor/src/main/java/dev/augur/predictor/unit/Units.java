package dev.augur.predictor.unit;

import dev.augur.predictor.rerun.Census;
import dev.augur.predictor.rerun.RecordedRun;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.result.Caller;
import dev.augur.predictor.result.Incompleteness;
import dev.augur.predictor.result.UnitAccount;
import dev.augur.predictor.result.UnmodelledShape;
import dev.augur.trace.Trace;
import dev.augur.trace.WebRequest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A recording's units, what was inferred to find them, and what they fail to cover. */
public final class Units {
  private static final String IN_SANDBOX =
      "Its test's own transaction is taken as a sandbox, and the savepoints or marked parts in it as"
          + " the application's transactions.";

  private final Trace trace;
  private final List<Unit> all = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final List<Incompleteness> incomplete = new ArrayList<>();
  private final List<UnmodelledShape> unmodelled;
  private final List<UnitAccount> leftOut;
  private final List<List<Step>> rolledBack;
  private final Set<Transaction> inUnits = new HashSet<>();

  private Units(RecordedRun recording, UnitOptions options) {
    trace = recording.trace();
    List<Connection> connections = Connection.all(recording);
    List<Transaction> transactions = labelledTransactions(recording, connections);
    List<Transaction> candidates =
        transactions.stream()
            .filter(part -> part.role != Transaction.Role.SET_UP && !part.isUndone())
            .toList();
    Grouping grouping = new Grouping(trace, connections, candidates, options);
    Omissions omissions =
        new Omissions(candidates.stream().filter(part -> !part.isTestsOwn()).toList());
    addUnits(recording, grouping.groups(), new Scopes(transactions), omissions, options);
    long inferred = all.stream().filter(unit -> unit.kind() == Unit.Kind.INFERRED_REQUEST).count();
    if (inferred > 0) {
      notes.add(
          "Where nothing says which statements are one request, requests are inferred ("
              + inferred
              + ") from connections and from what each write acts on.");
    }
    leftOut =
        LeftOut.of(trace, transactions.stream().filter(part -> !inUnits.contains(part)).toList());
    rolledBack =
        transactions.stream()
            .filter(part -> part.ending == Transaction.Ending.ROLLED_BACK && part.isUndone())
            .map(part -> part.steps)
            .toList();
    unmodelled = omissions.shapes(transactions, all);
    Blindspots blindspots = new Blindspots(recording, transactions);
    notes.addAll(blindspots.notes());
    incomplete.addAll(blindspots.causes(grouping.doubts(), unmodelled, all));
  }

  public static Units of(RecordedRun recording, UnitOptions options) {
    return new Units(recording, options);
  }

  /** In order of start. */
  public List<Unit> all() {
    return Collections.unmodifiableList(all);
  }

  /** All work on tables that is in no unit, by request or connection, each with its reason. */
  public List<UnitAccount> leftOut() {
    return leftOut;
  }

  /** The steps of each transaction whose writes the application took back. */
  public List<List<Step>> rolledBack() {
    return rolledBack;
  }

  /** What was inferred about the trace as a whole. */
  public List<String> notes() {
    return List.copyOf(notes);
  }

  /** Why a search of these units that finds nothing is no all-clear. */
  public List<Incompleteness> incomplete() {
    return List.copyOf(incomplete);
  }

  /** The statements that might matter and are not modelled, most frequent first. */
  public List<UnmodelledShape> unmodelled() {
    return unmodelled;
  }

  /** All transactions in order of start, each with its test, role and request. */
  private List<Transaction> labelledTransactions(
      RecordedRun recording, List<Connection> connections) {
    Census census = recording.census();
    Sandboxes sandboxes = new Sandboxes();
    sandboxes.open(connections);
    List<Transaction> transactions = new ArrayList<>();
    for (Connection connection : connections) {
      if (census.hasSessionLocks()) {
        HeldLocks.addPreludes(connection);
      }
      if (census.hasTemporaryTables()) {
        TemporaryPreludes.addPreludes(connection);
      }
      transactions.addAll(connection.transactions);
    }
    transactions.sort(Transaction.BY_START);
    int marked = census.hasComments() ? Markers.apply(recording, transactions) : 0;
    TaggedRequests.readTags(transactions);
    OwnWork.mark(transactions);
    if (sandboxes.tests() > 0) {
      notes.add(
          "Transactions around the application's are taken as the sandboxes of tests ("
              + sandboxes.tests()
              + ").");
    } else if (marked > 0) {
      notes.add("Markers begin tests (" + marked + ").");
    }
    return transactions;
  }

  private void addUnits(
      RecordedRun recording,
      List<Group> groups,
      Scopes scopes,
      Omissions omissions,
      UnitOptions options) {
    record Start(int number, Group group, Transaction first) {}
    List<Start> starts = new ArrayList<>(groups.size());
    for (Group group : groups) {
      Transaction first = group.firstOnTables();
      if (first != null && usesSharedTables(group)) {
        starts.add(new Start(first.firstOnTables().number(), group, first));
        scopes.join(group);
      }
    }
    starts.sort(Comparator.comparingInt(Start::number));
    SuppliedSteps supplied = new SuppliedSteps(recording.start().catalog().dialect());
    for (Start start : starts) {
      StandaloneSteps script =
          new StandaloneSteps(start.group(), supplied, omissions::isHarmless, options.literal());
      List<Step> steps = script.steps();
      if (steps.stream().anyMatch(step -> step.footprint().touchesTables())) {
        inUnits.addAll(start.group().transactions());
        int scope = scopes.of(start.group(), start.first());
        all.add(unit(start.group(), start.first(), script, steps, scope, options));
      }
    }
  }

  private static boolean usesSharedTables(Group group) {
    for (Transaction transaction : group.transactions()) {
      if (transaction.has(TemporaryPreludes::usesShared)) {
        return true;
      }
    }
    return false;
  }

  private Unit unit(
      Group group,
      Transaction first,
      StandaloneSteps script,
      List<Step> steps,
      int scope,
      UnitOptions options) {
    List<String> inferences = script.assumptions();
    if (first.isInSandbox()) {
      inferences.add(0, IN_SANDBOX);
    }
    if (group.inference() != null) {
      inferences.add(0, group.inference());
    }
    WebRequest web = first.request == null ? null : trace.request(first.request.web());
    Caller code = Callers.of(steps);
    String route = web != null ? web.route() : first.marked == null ? null : first.marked.route();
    if (route != null
        && !route.isEmpty()
        && group.kind() != Unit.Kind.BACKGROUND_JOB
        && (web != null || code.route() == null)) {
      code = code.withRoute(route);
    }
    boolean ordered =
        switch (group.kind()) {
          case TRANSACTION, SAVEPOINT, NAMED -> options.sessionOrder();
          case HTTP_REQUEST, TAGGED_REQUEST, BACKGROUND_JOB, INFERRED_REQUEST, CONNECTION -> false;
        };
    Step start = first.firstOnTables();
    return new Unit(
        all.size(),
        group.name(),
        start.session(),
        group.kind(),
        steps,
        first.sandboxState == null ? start.before() : first.sandboxState,
        steps.get(0).settings().withAutocommit(true),
        scope,
        ordered,
        script.isModelled(),
        List.copyOf(inferences),
        code,
        web == null ? WebRequest.NONE : web.id());
  }
}
