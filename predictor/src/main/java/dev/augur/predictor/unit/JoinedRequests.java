package dev.augur.predictor.unit;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.schema.Catalog;
import dev.augur.predictor.rerun.Step;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Where nothing says which statements are one request, joins each write to the earlier reads that
 * it acts on, across transactions and a pool's connections. A write joins at most one request that
 * has written already, so requests do not run together into one.
 */
final class JoinedRequests {
  /** A write, and a read that it may act on but cannot be joined to. */
  record Doubt(Step read, Step write) {}

  private final Map<Integer, Connection> connections = new HashMap<>();
  private final List<Transaction> transactions;
  private final Map<RowName, Transaction> lastWriters = new HashMap<>();
  private final Sightings sightings = new Sightings();
  private final Sightings cleared = new Sightings();
  private final List<Doubt> doubts = new ArrayList<>();

  /** The writes that change a row which another transaction of their request has read. */
  private final Set<Transaction> claims = new HashSet<>();

  private final WholeWork wholeWork;
  private final boolean literal;

  /**
   * Joins the transactions, which are in order of start and use tables.
   *
   * @param stretches requests among them that are known already, and may grow
   * @param literal whether to join nothing, and only doubt the writes that act on a bare read
   */
  JoinedRequests(
      List<Connection> all,
      List<Transaction> transactions,
      List<Group> stretches,
      boolean literal) {
    this.transactions = transactions;
    this.literal = literal;
    all.forEach(connection -> connections.put(connection.session, connection));
    Map<Integer, Transaction> latest = new HashMap<>();
    for (Transaction transaction : transactions) {
      transaction.party = new Party(transaction);
      transaction.predecessor = latest.put(transaction.session(), transaction);
    }
    wholeWork = new WholeWork(transactions);
    stretches.forEach(this::adopt);
    if (mayHaveSources()) {
      transactions.stream()
          .sorted(Comparator.comparingInt(part -> part.last().number()))
          .forEach(this::add);
      if (!literal) {
        Leases.among(transactions).forEach(this::joinHolder);
        joinLoneWrites();
        joinAdvances();
      }
    }
  }

  private boolean mayHaveSources() {
    return literal
        ? transactions.stream().anyMatch(Transaction::isBareRead)
        : transactions.stream().anyMatch(Transaction::writes);
  }

  /** The requests of more than one transaction, each in order of start. */
  List<Group> groups() {
    List<Group> groups = new ArrayList<>();
    Set<Party> listed = new HashSet<>();
    for (Transaction transaction : transactions) {
      Party party = transaction.party();
      if (!party.reasons.isEmpty() && listed.add(party)) {
        party.transactions.sort(Transaction.BY_START);
        groups.add(Group.inferred(party.transactions, String.join(" ", party.reasons)));
      }
    }
    return groups;
  }

  List<Doubt> doubts() {
    return doubts;
  }

  private void adopt(Group stretch) {
    Party party = requireNonNull(stretch.firstOnTables()).party();
    party.reasons.add(requireNonNull(stretch.inference()));
    for (Transaction transaction : stretch.transactions()) {
      if (transaction.party != null) {
        merge(party, transaction.party());
      }
    }
  }

  private void add(Transaction transaction) {
    sightings.add(transaction);
    Writer writer = new Writer(transaction, sightings, cleared);
    Map<Sighting, Reliance> sources = new LinkedHashMap<>();
    List<RowWrite> writes = new ArrayList<>();
    for (Step step : transaction.steps) {
      for (RowWrite write : RowWrite.allOf(step)) {
        writes.add(write);
        findSources(write, writer, sources);
        doubtOwnWork(write, writer);
      }
      writer.party().note(step);
    }
    if (transaction.writes()) {
      join(writer, sources);
      if (sources.values().stream().anyMatch(ChangesWhatWasRead.class::isInstance)) {
        claims.add(transaction);
      }
      writes.forEach(write -> followWriters(write, transaction));
    }
    Sighting set = RefillsASet.clearedBy(transaction);
    if (set != null) {
      cleared.addCondition(set);
    }
  }

  private void findSources(RowWrite write, Writer writer, Map<Sighting, Reliance> sources) {
    for (Reliance rule : Reliance.ALL) {
      Sighting best = null;
      for (Sighting seen : rule.sources(write, writer)) {
        if (mayActOn(seen, write, writer)
            && (best == null || likeliest(write, writer).compare(seen, best) > 0)) {
          best = seen;
        }
      }
      if (best == null) {
        continue;
      }
      if (isDecided(best.transaction(), writer.transaction)) {
        sources.putIfAbsent(best, rule);
      } else if (!(rule instanceof SharesASubject)
          && raisesDoubt(best, write, writer.transaction)) {
        doubts.add(new Doubt(best.step(), write.step()));
      }
    }
  }

  private boolean mayActOn(Sighting seen, RowWrite write, Writer writer) {
    return seen.step().number() < write.step().number()
        && seen.transaction().party() != writer.party()
        && !wholeWork.separates(seen, write, writer)
        && mayShareRequest(seen.transaction(), writer.transaction);
  }

  /**
   * Beside a test's requests, assertions and fixtures follow each other all the time. There only
   * the commonest races raise a doubt: a quantity that is worked out, and a row that was looked
   * for.
   */
  private boolean raisesDoubt(Sighting seen, RowWrite write, Transaction writing) {
    if (writing.role == Transaction.Role.DOUBTFUL && !writing.isInSandbox()) {
      return !seen.step().writes()
          && (write.inserts()
              ? !seen.access().conjuncts().isEmpty() && seen.step().outcome().reads().isEmpty()
              : seen.isCurrent(write.row(), write.computed()));
    }
    return !literal || seen.transaction().isBareRead();
  }

  /** A transaction that is taken as its test's own may race all by itself. */
  private void doubtOwnWork(RowWrite write, Writer writer) {
    Transaction own = writer.transaction;
    if (own.role == Transaction.Role.DOUBTFUL && own.explicit) {
      (write.inserts()
              ? sightings.thatMissed(own.test, write.table(), write.row())
              : sightings.of(RowName.of(own.test, write.table(), write.row())))
          .stream()
              .filter(
                  seen -> seen.transaction() == own && seen.step().number() < write.step().number())
              .filter(seen -> !seen.step().footprint().locks() && raisesDoubt(seen, write, own))
              .limit(1)
              .forEach(seen -> doubts.add(new Doubt(seen.step(), write.step())));
    }
  }

  /** A spare read of the same connection, or else one that is still true, or else the latest. */
  private static Comparator<Sighting> likeliest(RowWrite write, Writer writer) {
    return Comparator.<Sighting, Boolean>comparing(
            seen ->
                seen.step().session() == write.step().session()
                    && writer.isSpare(seen.transaction()))
        .thenComparing(
            seen ->
                seen.access().table() == write.table()
                    && seen.isCurrent(write.row(), write.columns()))
        .thenComparingInt(seen -> seen.step().number());
  }

  /**
   * A pool keeps its connections open. One that has closed served another request, unless the
   * application connects anew for each statement.
   */
  private boolean mayShareRequest(Transaction reading, Transaction writing) {
    if (!reading.mayShareRoute(writing)) {
      return false;
    }
    if (reading.session() == writing.session()) {
      return true;
    }
    if (reading.writes() && reading.ended() > writing.began()) {
      return false;
    }
    return connectionOf(reading).closed > writing.ended()
        || (connectionOf(reading).servesOneStatement()
            && connectionOf(writing).servesOneStatement());
  }

  private boolean isDecided(Transaction reading, Transaction writing) {
    return !literal
        && reading.role != Transaction.Role.DOUBTFUL
        && writing.role != Transaction.Role.DOUBTFUL
        && (reading.session() == writing.session()
            || writing.began() - reading.ended() <= Stretches.LONGEST_REQUEST_MICROS);
  }

  private void join(Writer writer, Map<Sighting, Reliance> sources) {
    Map<Transaction, String> reads = new LinkedHashMap<>();
    sources.forEach((seen, rule) -> reads.putIfAbsent(seen.transaction(), rule.assumption()));
    if (!literal) {
      LeadingReads.of(writer).forEach(read -> reads.putIfAbsent(read, LeadingReads.ASSUMPTION));
    }
    boolean mayContinue = true;
    for (Map.Entry<Transaction, String> read : reads.entrySet()) {
      Party other = read.getKey().party();
      if (other != writer.party() && (mayContinue || !other.writes())) {
        mayContinue &= !other.writes();
        merge(other, writer.party()).reasons.add(read.getValue());
      }
    }
  }

  /** A joined request needs the lone inserts that it has built on since it began. */
  private void followWriters(RowWrite write, Transaction transaction) {
    if (!transaction.party().reasons.isEmpty()) {
      Catalog catalog = write.step().before().catalog();
      for (RowName row :
          sightings.subjectsOf(transaction.test, write.table(), write.row(), catalog)) {
        Transaction earlier = lastWriters.get(row);
        Party party = transaction.party();
        if (earlier != null
            && earlier.party().reasons.isEmpty()
            && !earlier.party().queries()
            && earlier.began() > party.began
            && mayShareRequest(earlier, transaction)) {
          merge(party, earlier.party());
        }
      }
    }
    if (write.inserts()) {
      lastWriters.put(RowName.of(transaction.test, write.table(), write.row()), transaction);
    }
  }

  /**
   * Each claim takes the lone write just before it, if its request had begun, or else just after.
   */
  private void joinLoneWrites() {
    for (int at = 0; at < transactions.size(); at++) {
      Transaction claim = transactions.get(at);
      for (int beside : claims.contains(claim) ? List.of(at - 1, at + 1) : List.<Integer>of()) {
        Transaction lone =
            beside < 0 || beside == transactions.size() ? claim : transactions.get(beside);
        if (lone.party().reasons.isEmpty()
            && lone.began() > claim.party().began
            && FollowsAClaim.joins(claim, lone)
            && isDecided(claim, lone)
            && (beside < at ? mayShareRequest(lone, claim) : mayShareRequest(claim, lone))) {
          merge(claim.party(), lone.party()).reasons.add(FollowsAClaim.ASSUMPTION);
          break;
        }
      }
    }
  }

  private void joinAdvances() {
    for (int at = 1; at < transactions.size(); at++) {
      Transaction advance = transactions.get(at - 1);
      Transaction query = transactions.get(at);
      if (ReadsBack.joins(advance, query)
          && advance.party().reasons.isEmpty()
          && query.party().writes()
          && isDecided(advance, query)
          && mayShareRequest(advance, query)) {
        merge(query.party(), advance.party()).reasons.add(ReadsBack.ASSUMPTION);
      }
    }
  }

  /** Of several pieces of work under a lease, only a lock's own connection shows whose it is. */
  private void joinHolder(Leases.Lease lease) {
    List<Transaction> work =
        lease.during().stream()
            .filter(
                part -> part.writes() && part.party().queries() && part.test == lease.claim().test)
            .filter(part -> part.party().began > lease.claim().ended())
            .toList();
    boolean single = work.stream().map(Transaction::party).distinct().count() == 1;
    for (Transaction part : work) {
      if ((single || (lease.named() && part.session() == lease.claim().session()))
          && isDecided(lease.claim(), part)
          && mayShareRequest(lease.claim(), part)
          && mayShareRequest(part, lease.release())) {
        merge(merge(part.party(), lease.claim().party()), lease.release().party())
            .reasons
            .add(Leases.ASSUMPTION);
      }
    }
  }

  private Party merge(Party one, Party other) {
    if (one == other) {
      return one;
    }
    if (one.transactions.size() < other.transactions.size()) {
      return merge(other, one);
    }
    one.absorb(other);
    other.transactions.forEach(transaction -> transaction.party = one);
    return one;
  }

  private Connection connectionOf(Transaction transaction) {
    return requireNonNull(connections.get(transaction.session()));
  }
}
