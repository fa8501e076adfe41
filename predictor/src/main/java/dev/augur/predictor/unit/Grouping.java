package dev.augur.predictor.unit;

import static java.util.Objects.requireNonNull;

import dev.augur.predictor.rerun.Step;
import dev.augur.trace.Trace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Decides which transactions make up one unit, by the rules in their order of precedence. */
final class Grouping {
  private final List<Connection> connections;
  private final List<Group> groups = new ArrayList<>();
  private final List<JoinedRequests.Doubt> doubts = new ArrayList<>();

  private final Map<Integer, Integer> transactionCounts = new HashMap<>();

  /** The transactions that no rule has claimed yet, in order of start. */
  private List<Transaction> rest;

  /** The candidates are in order of start. */
  Grouping(
      Trace trace,
      List<Connection> connections,
      List<Transaction> candidates,
      UnitOptions options) {
    this.connections = connections;
    rest = candidates;
    switch (options.grouping()) {
      case AUTOMATIC, REQUEST -> {
        claim(byKey(Unit.Kind.NAMED, part -> part.first().statement().context().unit()));
        setDrawsApart();
        claim(TaggedRequests.of(trace, rest));
        inferRequests(options);
      }
      case CONNECTION -> claim(byKey(Unit.Kind.CONNECTION, part -> "connection " + part.session()));
      case TRANSACTION -> {}
    }
    addTransactions(rest);
  }

  /** In no particular order. */
  List<Group> groups() {
    return groups;
  }

  /** The writes of which it cannot be decided whether they act on an earlier read. */
  List<JoinedRequests.Doubt> doubts() {
    return doubts;
  }

  private List<Group> byKey(Unit.Kind kind, Function<Transaction, @Nullable String> namer) {
    Map<List<Object>, Group> named = new LinkedHashMap<>();
    for (Transaction transaction : rest) {
      String name = transaction.isTestsOwn() ? null : namer.apply(transaction);
      if (name != null) {
        named
            .computeIfAbsent(List.of(name, transaction.test), unused -> new Group(kind, name, null))
            .transactions()
            .add(transaction);
      }
    }
    return List.copyOf(named.values());
  }

  /** A sequence's values are mere names, and drawing one is no part of the request that uses it. */
  private void setDrawsApart() {
    Map<Boolean, List<Transaction>> draws =
        rest.stream().collect(Collectors.partitioningBy(Transaction::onlyDrawsKeys));
    rest = requireNonNull(draws.get(false));
    addTransactions(requireNonNull(draws.get(true)));
  }

  private void inferRequests(UnitOptions options) {
    boolean asked = options.grouping() == UnitOptions.Grouping.REQUEST;
    JoinedRequests joined =
        new JoinedRequests(
            connections,
            rest.stream().filter(part -> part.touchesTables() && !part.changesSchema()).toList(),
            Stretches.requests(connections, rest, asked),
            options.literal() && !asked);
    doubts.addAll(joined.doubts());
    Map<Integer, NavigableMap<Integer, Transaction>> aside = new HashMap<>();
    for (Transaction transaction : rest) {
      if (transaction.changesSchema() || transaction.has(Grouping::onlyAffectsSession)) {
        aside
            .computeIfAbsent(transaction.session(), unused -> new TreeMap<>())
            .put(transaction.first().number(), transaction);
      }
    }
    List<Group> found = new ArrayList<>();
    Map<Integer, Integer> counts = new HashMap<>();
    for (Group group : joined.groups()) {
      int session = group.transactions().get(0).session();
      String name =
          "request " + counts.merge(session, 1, Integer::sum) + " on connection " + session;
      found.add(new Group(group.kind(), name, withAsides(group, aside), group.inference()));
    }
    claim(found);
  }

  private static boolean onlyAffectsSession(Step step) {
    return !step.footprint().touchesTables() && StandaloneSteps.bearsOnSession(step);
  }

  /** A request also holds the locks, variables and DDL that its connections sent meanwhile. */
  private static List<Transaction> withAsides(
      Group group, Map<Integer, NavigableMap<Integer, Transaction>> aside) {
    Set<Transaction> all = new LinkedHashSet<>(group.transactions());
    int start = group.transactions().get(0).first().number();
    int end = Math.max(start, group.last().last().number());
    for (int session :
        group.transactions().stream().mapToInt(Transaction::session).distinct().toArray()) {
      aside
          .getOrDefault(session, Collections.emptyNavigableMap())
          .subMap(start, end)
          .values()
          .stream()
          .filter(part -> part.changesSchema() || !part.touchesTables())
          .forEach(all::add);
    }
    return all.stream().sorted(Transaction.BY_START).toList();
  }

  private void claim(List<Group> found) {
    if (found.isEmpty()) {
      return;
    }
    Set<Transaction> claimed = new HashSet<>();
    for (Group group : found) {
      claimed.addAll(group.transactions());
      addSplitAtDefinitions(group);
    }
    rest = rest.stream().filter(transaction -> !claimed.contains(transaction)).toList();
  }

  /** No one state suits the statements on both sides of DDL. */
  private void addSplitAtDefinitions(Group group) {
    Group part = new Group(group.kind(), group.name(), group.inference());
    for (Transaction transaction : group.transactions()) {
      if (transaction.changesSchema()) {
        groups.add(part);
        part = new Group(group.kind(), group.name(), group.inference());
      } else {
        part.transactions().add(transaction);
      }
    }
    groups.add(part);
  }

  private void addTransactions(List<Transaction> transactions) {
    for (Transaction transaction : transactions) {
      if (transaction.touchesTables()
          && !transaction.changesSchema()
          && !transaction.isTestsOwn()) {
        int session = transaction.session();
        String name =
            "transaction "
                + transactionCounts.merge(session, 1, Integer::sum)
                + " on connection "
                + session;
        Unit.Kind kind = transaction.isInSandbox() ? Unit.Kind.SAVEPOINT : Unit.Kind.TRANSACTION;
        groups.add(new Group(kind, name, List.of(transaction), null));
      }
    }
  }
}
