package dev.augur.predictor.unit;

import dev.augur.trace.Trace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Decides which transactions make up one unit, by the rules in their order of precedence. */
final class Grouping {
  private final List<Connection> connections;
  private final List<Group> groups = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  /** The transactions that no rule has claimed yet, in order of start. */
  private List<Transaction> rest;

  private boolean requestsUnknown;

  /** The candidates are in order of start. */
  Grouping(
      Trace trace,
      List<Connection> connections,
      List<Transaction> candidates,
      UnitOptions options) {
    this.connections = connections;
    rest = candidates;
    int writing = (int) candidates.stream().filter(Transaction::writes).count();
    switch (options.grouping()) {
      case AUTOMATIC -> {
        claim(byKey(Unit.Kind.NAMED, part -> part.first().statement().context().unit()));
        claim(TaggedRequests.of(trace, rest));
        if (BareReads.areCommon(BareReads.followedBy(rest), writing)) {
          inferRequests("Writes commonly follow reads sent outside any transaction, so ");
          requestsUnknown = BareReads.areCommon(BareReads.followedBy(rest), writing);
        }
      }
      case REQUEST -> {
        claim(TaggedRequests.of(trace, rest));
        inferRequests("Requests were asked for, so ");
        int left = (int) rest.stream().filter(Transaction::writes).count();
        requestsUnknown = BareReads.areCommon(left, writing);
      }
      case CONNECTION ->
          claim(byKey(Unit.Kind.CONNECTION, part -> "connection " + part.first().session()));
      case TRANSACTION -> {}
    }
    addTransactions();
  }

  /** In no particular order. */
  List<Group> groups() {
    return groups;
  }

  List<String> notes() {
    return notes;
  }

  /** Whether transactions are too small a unit here, and requests cannot be told apart. */
  boolean requestsUnknown() {
    return requestsUnknown;
  }

  private List<Group> byKey(Unit.Kind kind, Function<Transaction, @Nullable String> namer) {
    Map<List<Object>, Group> named = new LinkedHashMap<>();
    for (Transaction transaction : rest) {
      String name = namer.apply(transaction);
      if (name != null) {
        named
            .computeIfAbsent(List.of(name, transaction.test), unused -> new Group(kind, name, null))
            .transactions()
            .add(transaction);
      }
    }
    return List.copyOf(named.values());
  }

  private void inferRequests(String because) {
    Map<Integer, List<Transaction>> bySession = new HashMap<>();
    for (Transaction transaction : rest) {
      if (!transaction.isInSandbox()) {
        bySession
            .computeIfAbsent(transaction.first().session(), unused -> new ArrayList<>())
            .add(transaction);
      }
    }
    ShortConnections shortConnections = new ShortConnections(connections);
    List<Group> pooled = new ArrayList<>();
    List<Group> brief = new ArrayList<>();
    for (Connection connection : connections) {
      List<Transaction> own = bySession.get(connection.session);
      if (own != null && !pooled.addAll(PoolCheckouts.requests(connection, own))) {
        Group request = shortConnections.request(connection, own);
        brief.addAll(request == null ? List.of() : List.of(request));
      }
    }
    if (!pooled.isEmpty()) {
      notes.add(because + "requests are inferred from the pool's pings and resets.");
    }
    if (!brief.isEmpty()) {
      notes.add(because + "each short-lived connection is taken as one request.");
    }
    pooled.addAll(brief);
    claim(pooled);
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

  private void addTransactions() {
    Map<Integer, Integer> counts = new HashMap<>();
    for (Transaction transaction : rest) {
      if (transaction.touchesTables() && !transaction.changesSchema()) {
        int session = transaction.first().session();
        String name =
            "transaction " + counts.merge(session, 1, Integer::sum) + " on connection " + session;
        Unit.Kind kind = transaction.isInSandbox() ? Unit.Kind.SAVEPOINT : Unit.Kind.TRANSACTION;
        groups.add(new Group(kind, name, List.of(transaction), null));
      }
    }
  }
}
