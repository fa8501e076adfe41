package dev.augur.predictor.unit;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.schema.Table;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.sql.Command;
import dev.augur.engine.store.State;
import dev.augur.predictor.rerun.Step;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One transaction of the recording, or one statement that was sent outside any. The rules fill in
 * what they find out about it.
 */
final class Transaction {
  /** How it ended. */
  enum Ending {
    COMMITTED,
    /** By the application, or by the end of its connection. */
    ROLLED_BACK,
    /** By the server, as a deadlock's victim is. */
    ABORTED,
    /** The recording ended first. */
    OPEN
  }

  /** Whose work it is, as far as markers and sandboxes tell. */
  enum Role {
    UNMARKED,
    APPLICATION,
    SET_UP,
    /** Unmarked work in a test: probably the test's own, but nothing says so. */
    DOUBTFUL
  }

  static final Comparator<Transaction> BY_START =
      Comparator.comparingInt(part -> part.firstOnTables().number());

  /** Only {@link #add} changes them. */
  final List<Step> steps = new ArrayList<>(1);

  /** False for a lone statement under autocommit. */
  final boolean explicit;

  /** How many pings and resets its connection had seen before it. */
  final int checkouts;

  Ending ending = Ending.COMMITTED;

  /** Whether the recording has a gap inside it. */
  boolean hasGap;

  /** The earlier steps of its connection that took the locks, or made the tables, that it needs. */
  List<Step> prelude = List.of();

  /** Why it cannot run without an earlier transaction of its connection. */
  @Nullable String dependence;

  /** In a sandbox, the state that the test had built; otherwise null. */
  @Nullable State sandboxState;

  /** 0 outside any test. */
  int test;

  Role role = Role.UNMARKED;

  /** The request that the HTTP front, a tag or a marker puts it in. */
  @Nullable RequestId request;

  /** The request that a marker has begun on its connection. */
  Markers.@Nullable Marked marked;

  /** The thread or task that sent it outside any request, or empty if no marker names one. */
  String worker = "";

  /** While requests are inferred: its own so far, and the one before it on its connection. */
  @Nullable Party party;

  @Nullable Transaction predecessor;

  // What the rules ask of every transaction is worked out once, as its steps arrive.
  private @Nullable Step firstOnTables;
  private List<TableName> tables = List.of();
  private boolean modelled = true;
  private boolean commented;
  private boolean writes;
  private int session;
  private int stepsOnTables;

  Transaction(boolean explicit, int checkouts) {
    this.explicit = explicit;
    this.checkouts = checkouts;
  }

  /** The same transaction with other steps. */
  Transaction with(List<Step> otherSteps) {
    Transaction copy = new Transaction(explicit, checkouts);
    otherSteps.forEach(copy::add);
    copy.ending = ending;
    copy.hasGap = hasGap;
    copy.prelude = prelude;
    copy.dependence = dependence;
    copy.sandboxState = sandboxState;
    return copy;
  }

  void add(Step step) {
    steps.add(step);
    session = step.session();
    writes |= step.writes();
    modelled &= step.isModelled();
    commented |= !step.bound().comments().isEmpty();
    tables = TableName.union(tables, step.footprint().reads());
    if (step.footprint().touchesTables()) {
      firstOnTables = firstOnTables == null ? step : firstOnTables;
      stepsOnTables++;
    }
  }

  Party party() {
    return requireNonNull(party);
  }

  int session() {
    return session;
  }

  long began() {
    return first().statement().sent();
  }

  long ended() {
    return last().statement().time();
  }

  /** Whether a request is known to have sent the statement that ended it. */
  boolean endsInItsRequest() {
    int start = firstOnTables().number();
    return RequestId.of(last()) != null
        || (marked != null
            && !has(step -> step.number() > start && Marker.in(step.bound().comments()) != null));
  }

  /** False if their comments name different routes or jobs, or their markers different workers. */
  boolean mayShareRoute(Transaction other) {
    if (!worker.isEmpty() && !other.worker.isEmpty() && !worker.equals(other.worker)) {
      return false;
    }
    String own = Callers.of(firstOnTables()).route();
    String others = own == null ? null : Callers.of(other.firstOnTables()).route();
    return others == null || others.equals(own);
  }

  boolean isTestsOwn() {
    return role == Role.SET_UP || role == Role.DOUBTFUL;
  }

  Step first() {
    return steps.get(0);
  }

  Step last() {
    return steps.get(steps.size() - 1);
  }

  /** Its first step that touches a table, or else its first. */
  Step firstOnTables() {
    return firstOnTables == null ? first() : firstOnTables;
  }

  boolean touchesTables() {
    return firstOnTables != null;
  }

  boolean hasSeveralOnTables() {
    return stepsOnTables > 1;
  }

  boolean writes() {
    return writes;
  }

  /** Those that it reads or writes. */
  List<TableName> tables() {
    return tables;
  }

  boolean isModelled() {
    return modelled;
  }

  boolean hasComments() {
    return commented;
  }

  boolean isInSandbox() {
    return sandboxState != null;
  }

  /** Whether what it wrote was taken back, so that nobody can rely on what it read either. */
  boolean isUndone() {
    return ending == Ending.ABORTED || (ending != Ending.COMMITTED && writes());
  }

  /** Whether it is a write that the application sent outside any transaction. */
  boolean isBareWrite() {
    return !explicit && !isInSandbox() && !isTestsOwn() && writes();
  }

  /** Whether it is a read that was sent outside any transaction. */
  boolean isBareRead() {
    return !explicit && touchesTables() && !writes();
  }

  /**
   * Whether all that it does is to advance a table that stands in for a sequence: Hibernate's, or
   * one that is set by {@code LAST_INSERT_ID(id + 1)}.
   */
  boolean onlyDrawsKeys() {
    Step first = firstOnTables();
    if (!explicit || first.command().accesses().size() != 1) {
      return false;
    }
    Table table = first.command().accesses().get(0).table();
    return (table.standsInForSequence()
            || (first.command() instanceof Command.Update
                && first.footprint().usesSession()
                && table.columns().size() <= 2))
        && steps.stream().filter(Step::writes).count() == 1
        && !has(step -> !List.of(table.name()).containsAll(step.footprint().reads()));
  }

  /** Whether it is DDL that other connections see. */
  boolean changesSchema() {
    return first().command() instanceof Command.SchemaStatement && !first().definesTemporary();
  }

  boolean has(Predicate<Step> test) {
    for (Step step : steps) {
      if (test.test(step)) {
        return true;
      }
    }
    return false;
  }

  /** The first answer that any of its statements' comments give. */
  @Nullable String fromComments(Function<List<String>, @Nullable String> reader) {
    for (Step step : steps) {
      String found =
          step.bound().comments().isEmpty() ? null : reader.apply(step.bound().comments());
      if (found != null) {
        return found;
      }
    }
    return null;
  }
}
