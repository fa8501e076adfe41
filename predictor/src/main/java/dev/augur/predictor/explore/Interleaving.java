package dev.augur.predictor.explore;

import dev.augur.engine.store.Call;
import dev.augur.engine.store.Change;
import dev.augur.engine.store.Outcome;
import dev.augur.engine.store.Result;
import dev.augur.engine.store.Session;
import dev.augur.engine.store.State;
import dev.augur.engine.store.Store;
import dev.augur.predictor.certify.Exclusion;
import dev.augur.predictor.conflict.Hashes;
import dev.augur.predictor.infer.Inference;
import dev.augur.predictor.infer.LateGuard;
import dev.augur.predictor.infer.PickedValue;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.window.Execution;
import dev.augur.predictor.window.Mode;
import dev.augur.predictor.window.Move;
import dev.augur.predictor.window.Window;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A schedule in progress. It is forked at each choice, so it keeps little and shares the rest. */
final class Interleaving {
  private final Rules rules;
  private final Store store;
  private final int[] next;

  /** For each unit, a hash of all that it has seen. */
  private final long[] views;

  /** For each unit, the {@link Mark}s that it has, a bit each. */
  private final int[] marks;

  private final Trail[] own;
  private Trail all;
  private Exclusion exclusion = Exclusion.NONE;

  private enum Mark {
    /** It has had a response that makes its future unknown. */
    DIVERGENT,
    /** And it found rows where it had found none, or the reverse. */
    ASTRAY,
    /** It has been told anything else than when it was recorded. */
    TOLD_OTHERWISE,
    /** It has only to end its transaction. */
    CUT_SHORT
  }

  /** What stays the same for all schedules of a window. */
  record Rules(
      Window window, List<Script> scripts, Inference inference, Mode mode, Course course) {}

  Interleaving(Rules rules) {
    this.rules = rules;
    store = new Store(rules.window.start());
    rules.scripts.forEach(script -> store.open(script.unit.settings()));
    next = new int[rules.scripts.size()];
    views = new long[next.length];
    marks = new int[next.length];
    own = new Trail[next.length];
    Arrays.fill(own, Trail.EMPTY);
    all = Trail.EMPTY;
  }

  private Interleaving(Interleaving other) {
    rules = other.rules;
    store = other.store.copy();
    // Not by clone(), which is a native call without the optimizing compiler.
    int size = other.next.length;
    next = Arrays.copyOf(other.next, size);
    views = Arrays.copyOf(other.views, size);
    marks = Arrays.copyOf(other.marks, size);
    own = new Trail[size];
    System.arraycopy(other.own, 0, own, 0, size);
    all = other.all;
    exclusion = other.exclusion;
  }

  Interleaving fork() {
    return new Interleaving(this);
  }

  private boolean is(int unit, Mark mark) {
    return (marks[unit] & (1 << mark.ordinal())) != 0;
  }

  private void mark(int unit, Mark mark) {
    marks[unit] |= 1 << mark.ordinal();
  }

  boolean hasEnded(int unit) {
    return next[unit] == rules.scripts.get(unit).steps.size();
  }

  boolean hasDiverged(int unit) {
    return is(unit, Mark.DIVERGENT);
  }

  boolean hasStrayed(int unit) {
    return is(unit, Mark.ASTRAY);
  }

  boolean isReady(int unit) {
    for (int other = 0; other < unit; other++) {
      if (!hasEnded(other) && rules.scripts.get(unit).waitsFor.get(other)) {
        return false;
      }
    }
    return !hasEnded(unit);
  }

  /**
   * Equal for schedules whose units have come as far and seen the same, which have the same future.
   */
  long identity() {
    long identity = store.committed().contentHash();
    for (int unit = 0; unit < next.length; unit++) {
      identity = Hashes.mix(identity, identityOf(unit));
    }
    return identity;
  }

  long identityOf(int unit) {
    return Hashes.mix(Hashes.mix(unit, next[unit]), views[unit]);
  }

  /** The position after which the unit may next pause, as far as is known now. */
  int nextPause(int unit) {
    return rules.scripts.get(unit).nextPause(next[unit]);
  }

  /**
   * Runs the unit to where it may next pause: after a switch point that is not its last, or before
   * a later statement that would wait.
   */
  @Nullable Stop advance(int unit) {
    Script script = rules.scripts.get(unit);
    boolean passed = false;
    while (!hasEnded(unit)) {
      skipSettled(unit);
      int position = next[unit];
      Stop stop = step(unit);
      if (stop == Stop.BLOCKED && passed) {
        all = all.withoutLatest();
        return null;
      }
      if (stop != null || script.pausesAfter(position, next[unit])) {
        return stop;
      }
      passed |= script.isSwitchPoint(position);
    }
    return null;
  }

  /** Takes over the reads that go as recorded in every schedule, without running them. */
  private void skipSettled(int unit) {
    int position = next[unit];
    if (position > 0 && !is(unit, Mark.CUT_SHORT)) {
      List<Move> settled =
          rules.scripts.get(unit).settledFrom(position, is(unit, Mark.TOLD_OTHERWISE));
      if (!settled.isEmpty()) {
        all = all.then(settled, position);
        own[unit] = own[unit].then(settled, position);
        next[unit] += settled.size();
      }
    }
  }

  /** Leaves the last move, which would wait, half-way. Gives whether that can matter. */
  boolean leaveWaiting() {
    return store.session(lastMove().unit()).leaveWaiting(lastMove().call());
  }

  /** Runs the unit to its end. */
  @Nullable Stop finish(int unit) {
    Stop stop = null;
    while (stop == null && !hasEnded(unit)) {
      stop = step(unit);
    }
    return stop;
  }

  /** Runs the unit's next statement. One that stops it is still listed among the moves. */
  @Nullable Stop step(int unit) {
    if (next[unit] == 0 && exclusion.excludesUnit(rules.window, unit)) {
      return Stop.FOLLOWS_DIVERGENT_UNIT;
    }
    Script script = rules.scripts.get(unit);
    int position = next[unit];
    Step step = script.steps.get(position);
    Session session = store.session(unit);
    boolean hadSnapshot = session.hasSnapshot();
    Call call =
        is(unit, Mark.TOLD_OTHERWISE)
            ? script.flow.recompute(
                position, script.call(position), earlier -> own[unit].at(earlier).outcome())
            : script.call(position);
    if (is(unit, Mark.DIVERGENT) && sendsStalePick(unit, position, call)) {
      return Stop.STALE_PICK;
    }
    Move move = script.execute(session, position, call);
    Outcome outcome = move.outcome();
    long view = script.isSwitchPoint(position) ? viewOf(script, outcome) : 0;
    if (outcome.isBlocked()) {
      script.dormant.noteWait(position);
    } else {
      script.dormant.noteView(position, views[unit], view);
    }
    if (wouldNotBeSent(move)) {
      cutShort(unit);
      noteEnd(unit);
      return null;
    }
    all = all.then(List.of(move), position);
    if (outcome.isBlocked()) {
      return Stop.BLOCKED;
    }
    own[unit] = own[unit].then(List.of(move), position);
    if (move.divergent() || hasOtherKey(move)) {
      mark(unit, Mark.TOLD_OTHERWISE);
    }
    if (script.isSwitchPoint(position)) {
      views[unit] =
          Hashes.mix(
              Hashes.mix(views[unit], view),
              session.hasSnapshot() && !hadSnapshot ? store.committed().contentHash() : 0);
    }
    boolean diverges = move.divergent();
    boolean refused =
        (diverges && outcome.result() instanceof Result.Failed)
            || rules.inference.guardMisses(script.unit, step, outcome);
    if (refused && !noticesTooLate(unit, position)) {
      return Stop.HAZARD;
    }
    if (rules.course.isDerailed(move)) {
      return Stop.DERAILED;
    }
    if (exclusion.excludes(move)) {
      return Stop.USES_DOUBTFUL_WRITE;
    }
    moveOn(move, diverges, refused);
    return null;
  }

  /**
   * A unit that has found the row which it was about to insert does not insert it. Whether it then
   * goes on or gives up, what it has committed stands. So if nothing else is at stake, it ends
   * here.
   */
  private boolean wouldNotBeSent(Move move) {
    return is(move.unit(), Mark.ASTRAY)
        && !rules.inference.isLiteral()
        && move.divergent()
        && move.outcome().result() instanceof Result.Failed
        && hasNothingUncommitted(move.unit())
        && move.outcome().writes().isEmpty();
  }

  /**
   * Such a unit gives up, but what it has done on the strength of its check is more than a hazard.
   */
  private boolean noticesTooLate(int unit, int position) {
    return !rules.inference.isLiteral()
        && !is(unit, Mark.DIVERGENT)
        && hasNothingUncommitted(unit)
        && !LateGuard.workBefore(rules.scripts.get(unit).steps, position).isEmpty();
  }

  private boolean hasNothingUncommitted(int unit) {
    return store.session(unit).view() == store.committed();
  }

  private void moveOn(Move move, boolean diverges, boolean refused) {
    int unit = move.unit();
    if (diverges && isUnforeseen(move)) {
      mark(unit, Mark.DIVERGENT);
      if (Course.findsOtherwise(move)) {
        mark(unit, Mark.ASTRAY);
      }
    }
    next[unit]++;
    if (refused
        || is(unit, Mark.CUT_SHORT)
        || (diverges && (rules.mode == Mode.STRICT || givesUp(move)))) {
      cutShort(unit);
    }
    noteEnd(unit);
  }

  /** Leaves the unit only its open transaction to end. */
  private void cutShort(int unit) {
    Script script = rules.scripts.get(unit);
    next[unit] =
        store.session(unit).inTransaction() && !is(unit, Mark.CUT_SHORT)
            ? script.endOfTransaction(next[unit])
            : script.steps.size();
    mark(unit, Mark.CUT_SHORT);
  }

  private void noteEnd(int unit) {
    if (hasEnded(unit)) {
      store.session(unit).close();
      if (is(unit, Mark.DIVERGENT)) {
        List<Move> moves = own[unit].moves();
        exclusion =
            rules.mode == Mode.STRICT || rules.inference.isLiteral() || is(unit, Mark.ASTRAY)
                ? exclusion.after(moves)
                : exclusion.afterKeepingItsCourse(moves);
      }
    }
  }

  /** Whether a picked value is sent as recorded, though what it was picked from has changed. */
  private boolean sendsStalePick(int unit, int position, Call call) {
    Script script = rules.scripts.get(unit);
    for (PickedValue pick : script.pickedValues(position)) {
      if (call.literals().get(pick.slot()).equals(script.call(position).literals().get(pick.slot()))
          && isUnforeseen(own[unit].at(pick.query()))) {
        return true;
      }
    }
    return false;
  }

  /** Whether its response makes the unit's future unknown. */
  private boolean isUnforeseen(Move move) {
    return move.divergent() && (rules.mode == Mode.STRICT || !rules.course.tolerates(move));
  }

  /**
   * A unit that only goes on to read, beside a single writer, may well be showing what there is.
   */
  private boolean givesUp(Move move) {
    List<Step> steps = rules.scripts.get(move.unit()).steps;
    return rules.inference.losesItsRow(move.step(), move.outcome())
        && (next.length > 2
            || steps.subList(next[move.unit()], steps.size()).stream().anyMatch(Step::writes));
  }

  private static long viewOf(Script script, Outcome outcome) {
    long view = Hashes.mix(0, outcome.result() instanceof Result.Failed failed ? failed.code() : 0);
    view = Hashes.mix(view, script.readHashes.of(outcome.reads()));
    for (Change change : outcome.writes()) {
      view = Hashes.mix(view, change.row().hashCode());
    }
    return view;
  }

  private static boolean hasOtherKey(Move move) {
    return move.outcome().result() instanceof Result.Count count
        && move.step().outcome().result() instanceof Result.Count recorded
        && count.generatedKey() != recorded.generatedKey();
  }

  Move lastMove() {
    return all.last();
  }

  State committed() {
    return store.committed();
  }

  Execution execution() {
    return new Execution(rules.window, all.moves(), store.committed());
  }
}
