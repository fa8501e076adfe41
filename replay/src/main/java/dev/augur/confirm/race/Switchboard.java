package dev.augur.confirm.race;

import dev.augur.confirm.copy.Gist;
import dev.augur.proxy.steer.Line;
import dev.augur.proxy.steer.Traffic;
import dev.augur.replay.sql.ScratchNames;
import dev.augur.trace.Event;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Lets the SQL of one action through at a time. No label tells whose a statement is, and a pool may
 * send it on any connection. But every other action is stopped, at a statement that is held or at
 * an answer that it has not had, so a new statement is the running action's.
 *
 * <p>Every field is guarded by this object's lock, on which the director waits.
 */
final class Switchboard implements Traffic {
  private static final class Use {
    @Nullable Performer owner;
    @Nullable Sent current;
    boolean inTransaction;

    /** The statements of its open transaction. */
    final List<Gist> uncommitted = new ArrayList<>();

    boolean locks;
  }

  private static final Pattern DEFINITION =
      Pattern.compile("(?i)(^|; ?)(CREATE|ALTER|DROP|RENAME|TRUNCATE) ");

  private final Map<Line, Use> uses = new HashMap<>();
  private final List<Gist> unread = new ArrayList<>();
  private final Set<String> obstacles = new LinkedHashSet<>();
  private @Nullable String denial;
  private @Nullable Performer running;
  private boolean holding = true;
  private boolean defined;
  private long count;

  /** Gives the turn to an action, or to nobody. */
  synchronized void giveTurn(@Nullable Performer performer) {
    running = performer;
    if (performer != null) {
      performer.paused = false;
      release(performer);
    }
  }

  /** While it holds nothing, a statement is taken for that of its connection's last user. */
  synchronized void hold(boolean holds, List<Performer> performers) {
    holding = holds;
    for (Performer performer : performers) {
      performer.until = null;
      release(performer);
    }
  }

  private static void release(Performer performer) {
    performer.held.forEach(Line::resume);
    performer.held.clear();
    performer.blocked.clear();
  }

  @Override
  public synchronized boolean admits(Line line, String sql) {
    Use use = uses.computeIfAbsent(line, unknown -> new Use());
    Performer last = use.owner;
    boolean keeps = last != null && !last.hasAnswered() && (!holding || last.held.contains(line));
    Performer owner = keeps ? last : running;
    Gist gist = Gist.of(sql);
    use.owner = owner;
    use.current = null;
    if (owner != null) {
      Stint.Point point = owner.next(gist);
      owner.signsOfLife++;
      owner.paused |= point.equals(owner.until);
      if (holding && (owner != running || owner.paused)) {
        owner.held.add(line);
        notifyAll();
        return false;
      }
      owner.occurrences.put(gist.shape(), point.occurrence());
      use.current = new Sent(gist, point, new CopyOnWriteArrayList<>(), count);
      owner.sent.add(use.current);
      owner.awaited.add(line);
    }
    count++;
    defined |= DEFINITION.matcher(gist.shape()).find();
    use.uncommitted.add(gist);
    use.locks |= gist.writes() || gist.effect() == Gist.Effect.LOCK;
    return true;
  }

  @Override
  public synchronized boolean delivers(Line line) {
    Use use = uses.get(line);
    Performer owner = use == null ? null : use.owner;
    if (!holding || owner == null || owner == running || !owner.blocked.contains(line)) {
      return true;
    }
    owner.held.add(line);
    notifyAll();
    return false;
  }

  @Override
  public synchronized void ran(Line line, Event.Statement statement) {
    Use use = uses.computeIfAbsent(line, unknown -> new Use());
    use.inTransaction = statement.context().inTransaction();
    if (use.current != null) {
      use.current.statements().add(statement);
    }
  }

  @Override
  public synchronized void answered(Line line) {
    Use use = uses.get(line);
    if (use != null) {
      use.current = null;
      if (!use.inTransaction) {
        unread.addAll(use.uncommitted);
        use.uncommitted.clear();
        use.locks = false;
      }
      if (use.owner != null) {
        use.owner.awaited.remove(line);
        use.owner.signsOfLife++;
        // Nobody waits for the ordinary progress of the running action.
        if (use.owner != running || use.owner.paused || use.owner.hasAnswered()) {
          notifyAll();
        }
      }
    }
  }

  @Override
  public synchronized void closed(Line line) {
    answered(line);
    Use use = uses.remove(line);
    unread.addAll(use == null ? List.of() : use.uncommitted);
  }

  @Override
  public synchronized void denied(String message) {
    denial = message.contains(ScratchNames.FAMILY) ? message : denial;
  }

  @Override
  public synchronized void obstacle(String reason) {
    obstacles.add(reason);
  }

  synchronized @Nullable String denial() {
    return denial;
  }

  synchronized List<String> obstacles() {
    return List.copyOf(obstacles);
  }

  /** The statements since the last call, whoever sent them. */
  synchronized List<Gist> takeUnread() {
    List<Gist> taken = new ArrayList<>(unread);
    // A BEGIN or a COMMIT AND CHAIN commits, and leaves a transaction open.
    uses.values().forEach(use -> taken.addAll(use.uncommitted));
    unread.clear();
    return taken;
  }

  /** Whether any statement since the last call may have changed a table's definition or counter. */
  synchronized boolean takeDefinitions() {
    boolean taken = defined;
    defined = false;
    return taken;
  }

  /** The connections on which an action left a transaction open, or only those that hold locks. */
  synchronized List<Line> openTransactions(Performer performer, boolean onlyLocking) {
    return uses.entrySet().stream()
        .filter(entry -> entry.getValue().owner == performer && entry.getValue().inTransaction)
        .filter(entry -> !onlyLocking || entry.getValue().locks)
        .map(Map.Entry::getKey)
        .toList();
  }

  synchronized void closeAll() {
    uses.keySet().forEach(Line::close);
  }
}
