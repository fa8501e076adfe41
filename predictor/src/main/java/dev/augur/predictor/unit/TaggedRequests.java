package dev.augur.predictor.unit;

import static java.util.Objects.requireNonNull;

import dev.augur.trace.Trace;
import dev.augur.trace.WebRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Transactions with the same {@link RequestId} are one request, whichever connections carry them
 * and however long it takes. Only a {@code job} key in their comments sets some of them apart.
 */
final class TaggedRequests {
  private record Key(RequestId request, @Nullable String job, int test) {}

  private final Trace trace;
  private final Map<Key, Group> groups = new LinkedHashMap<>();
  private final Map<Integer, Group> latestOfConnection = new HashMap<>();
  private final Map<Integer, List<Transaction>> untaggedSince = new HashMap<>();

  private TaggedRequests(Trace trace) {
    this.trace = trace;
  }

  /** Gives each transaction its request: a driver's own BEGIN and COMMIT carry no tag. */
  static void readTags(List<Transaction> transactions) {
    for (Transaction transaction : transactions) {
      RequestId request = RequestId.of(transaction);
      transaction.request = request == null ? transaction.request : request;
    }
  }

  /** The transactions are in order of start. */
  static List<Group> of(Trace trace, List<Transaction> transactions) {
    TaggedRequests requests = new TaggedRequests(trace);
    transactions.forEach(requests::add);
    return List.copyOf(requests.groups.values());
  }

  private void add(Transaction transaction) {
    int session = transaction.first().session();
    if (transaction.request == null) {
      if (!transaction.touchesTables() && latestOfConnection.containsKey(session)) {
        untaggedSince.computeIfAbsent(session, unused -> new ArrayList<>()).add(transaction);
      }
      return;
    }
    String job = transaction.fromComments(comments -> Tags.readable(comments, "job"));
    Group group =
        groups.computeIfAbsent(
            new Key(transaction.request, job, transaction.test),
            key -> start(key, name(transaction, trace)));
    // A driver's own SET in the middle of a request belongs to it.
    List<Transaction> between = untaggedSince.remove(session);
    if (latestOfConnection.put(session, group) == group && between != null) {
      group.transactions().addAll(between);
    }
    group.transactions().add(transaction);
  }

  private static Group start(Key key, String name) {
    if (key.job() != null) {
      return new Group(Unit.Kind.BACKGROUND_JOB, "job " + key.job() + " of " + name, null);
    }
    Unit.Kind kind = key.request().isWeb() ? Unit.Kind.HTTP_REQUEST : Unit.Kind.TAGGED_REQUEST;
    return new Group(kind, name, null);
  }

  /** What a report calls the request that the transaction is in. */
  static String name(Transaction transaction, Trace trace) {
    RequestId request = requireNonNull(transaction.request);
    if (!request.isWeb() && transaction.marked != null && transaction.marked.id().equals(request)) {
      return transaction.marked.name();
    }
    WebRequest web = trace.request(request.web());
    return "request " + (web == null ? request.tag() : web.id() + " (" + web.route() + ")");
  }
}
