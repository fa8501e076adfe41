package dev.augur.confirm;

import dev.augur.confirm.copy.RecordedPast;
import dev.augur.confirm.race.Action;
import dev.augur.confirm.race.Arena;
import dev.augur.confirm.race.Contest;
import dev.augur.confirm.race.Performance;
import dev.augur.confirm.race.Sent;
import dev.augur.confirm.race.Status;
import dev.augur.confirm.race.Stint;
import dev.augur.trace.InputException;
import java.net.InetSocketAddress;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds out, with harmless requests, whether the application's SQL comes through the proxy at all.
 */
final class Doorway {
  /** A pool may spend a request on each connection that it kept from the recording. */
  private static final int MOST_KNOCKS = 24;

  private final Arena arena;
  private final RecordedPast past;
  private final Collection<Visit> visits;
  private final InetSocketAddress proxy;
  private @Nullable Visit probe;

  Doorway(Arena arena, RecordedPast past, Collection<Visit> visits, InetSocketAddress proxy) {
    this.arena = arena;
    this.past = past;
    this.visits = visits;
    this.proxy = proxy;
  }

  /** Without a harmless request, it stops after the first that shows no SQL. */
  void requireProxy() {
    List<Visit> harmless = visits.stream().filter(Visit::isHarmless).toList();
    List<Visit> knocks =
        harmless.isEmpty()
            ? visits.stream()
                .sorted(Comparator.comparing(visit -> !visit.onlyAsks()))
                .limit(1)
                .toList()
            : harmless;
    if (knocks.isEmpty()) {
      throw new InputException(
          "no recorded request sent SQL; did the application connect to the recorder?");
    }
    boolean seen = false;
    String status = "";
    for (int knock = 0;
        knock < MOST_KNOCKS && probe == null && (seen || knock == 0 || !harmless.isEmpty());
        knock++) {
      Visit visit = knocks.get(knock % knocks.size());
      arena.restore(past.before(visit.id()));
      Performance performance =
          arena.perform(List.of(visit.action()), List.of(new Stint(0, null))).get(0);
      seen |= !performance.sent().isEmpty();
      status = visit.request().route() + " answered " + performance.status().text();
      if (!performance.sent().isEmpty() && performance.status().kind() != Status.Kind.CRASHED) {
        probe = visit;
      }
    }
    if (!seen) {
      List<String> obstacles = arena.obstacles();
      throw new InputException(
          obstacles.isEmpty()
              ? "%s, but no SQL came through the proxy; the application must connect to %s:%d. %s"
                  .formatted(
                      status,
                      proxy.getHostString(),
                      proxy.getPort(),
                      harmless.isEmpty()
                          ? "That one request may have changed its database"
                          : "Nothing that writes was sent")
              : obstacles.get(0));
    }
  }

  /** Whether a visitor without a session gets in while a request is held. */
  boolean admitsSecond(Contest contest, Action held) {
    Visit visitor = probe;
    List<Sent> sent = contest.serially(held).get(0).sent();
    if (visitor == null || sent.isEmpty()) {
      return false;
    }
    arena.restore(contest.start());
    List<Stint> turns =
        List.of(new Stint(0, sent.get(sent.size() - 1).point()), new Stint(1, null));
    return arena.perform(List.of(held, visitor.action().anonymous()), turns).get(1).waited()
        != Performance.Wait.AT_THE_DOOR;
  }
}
