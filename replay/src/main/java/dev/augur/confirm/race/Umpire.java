package dev.augur.confirm.race;

import static java.util.Objects.requireNonNull;

import dev.augur.confirm.compare.Comparison;
import dev.augur.confirm.compare.Residue;
import dev.augur.confirm.compare.Wound;
import dev.augur.confirm.compare.Wounds;
import dev.augur.confirm.copy.CopiedTable;
import dev.augur.confirm.copy.TableLinks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Holds the ending of a race against those of the serial orders.
 *
 * @param serial the ending of each serial order, and of each beginning of one
 */
record Umpire(
    List<Action> actions,
    Map<List<Action>, Ending> serial,
    Comparison comparison,
    TableLinks links) {
  List<Performance> serially(Action action) {
    return serial.values().stream()
        .flatMap(ending -> ending.performances().stream())
        .filter(performance -> performance.action() == action)
        .toList();
  }

  Bout judge(List<Stint> turns, Ending raced) {
    List<Ending> plausible =
        serial.values().stream()
            .filter(order -> answersAlike(raced.performances(), order.performances()))
            .toList();
    List<Ending> alike =
        plausible.stream()
            .filter(order -> comparison.same(raced.residue(), order.residue()))
            .toList();
    if (!alike.isEmpty()) {
      boolean unusual =
          raced.performances().stream().allMatch(performance -> performance.status().succeeded())
              && alike.stream().allMatch(order -> raced.path().size() > order.path().size());
      return new Bout(turns, raced, null, unusual);
    }
    Bout bout = new Bout(turns, raced, null, false);
    return new Bout(turns, raced, harm(bout), false);
  }

  private Harm harm(Bout bout) {
    Ending raced = bout.ending();
    Optional<Performance> crashed =
        raced.performances().stream()
            .filter(one -> one.status().kind() == Status.Kind.CRASHED)
            .filter(
                one ->
                    serially(one.action()).stream()
                        .noneMatch(other -> other.status().kind() == Status.Kind.CRASHED))
            .findFirst();
    Map<String, Residue> orders = new LinkedHashMap<>();
    Set<String> likely = new HashSet<>();
    serial.forEach(
        (order, ending) -> {
          if (order.size() == actions.size() || (crashed.isPresent() && !order.isEmpty())) {
            String name = Verdicts.nameOfOrder(lanes(order));
            orders.put(name, ending.residue());
            // If the rows are some order's, only the statuses are wrong.
            if (comparison.same(raced.residue(), ending.residue())
                || answersAlike(raced.performances(), ending.performances())) {
              likely.add(name);
            }
          }
        });
    List<Wound> wounds =
        new ArrayList<>(new Wounds(comparison, raced.residue(), orders, likely).all());
    if (crashed.isPresent()) {
      Sent failed =
          crashed.get().sent().stream()
              .filter(Sent::failed)
              .reduce((one, later) -> later)
              .or(bout::firstHeld)
              .orElse(null);
      return new Harm(Harm.Kind.CRASH, crashed.get(), failed, wounds);
    }
    Performance culprit = raced.performances().get(bout.turns().get(0).lane());
    long held = bout.firstHeld().map(Sent::order).orElse(0L);
    // What the others could not yet see, since it was not committed, also came after the hold.
    long committed =
        culprit.sent().stream()
            .filter(sent -> sent.order() < held && !sent.leavesTransactionOpen())
            .mapToLong(Sent::order)
            .max()
            .orElse(-1);
    // The first write to a damaged table after the hold is the cause, and the rest follows from it.
    List<Sent> suspects =
        new ArrayList<>(culprit.sent().stream().filter(sent -> sent.order() > committed).toList());
    raced.performances().stream()
        .filter(one -> one != culprit)
        .forEach(one -> suspects.addAll(one.sent()));
    for (Sent sent : suspects) {
      Set<CopiedTable> written = links.written(sent.gist());
      if (wounds.stream().anyMatch(wound -> written.contains(wound.table()))) {
        wounds.sort(Comparator.comparing(wound -> !written.contains(wound.table())));
        return new Harm(Harm.Kind.ROWS, culprit, sent, wounds);
      }
    }
    return new Harm(
        wounds.isEmpty() ? Harm.Kind.STATUSES : Harm.Kind.ROWS,
        culprit,
        bout.firstHeld().orElse(null),
        wounds);
  }

  /** Whether each action is answered as in the order, or was turned away and is not in it. */
  private boolean answersAlike(List<Performance> raced, List<Performance> order) {
    if (order.isEmpty()) {
      return raced.stream().allMatch(this::wasTurnedAway);
    }
    Performance expected = order.get(0);
    for (int lane = 0; lane < raced.size(); lane++) {
      Performance one = raced.get(lane);
      boolean alike =
          one.status().kind() == expected.status().kind()
              || (one.status().succeeded() && expected.status().succeeded() && wasTurnedAway(one));
      List<Performance> rest = new ArrayList<>(raced);
      rest.remove(lane);
      if (one.action() == expected.action()
          && alike
          && answersAlike(rest, order.subList(1, order.size()))) {
        return true;
      }
    }
    return false;
  }

  /** A form that is shown again, where it would have redirected, is a refusal too. */
  private boolean wasTurnedAway(Performance performance) {
    Status alone = ending(List.of(performance.action())).performances().get(0).status();
    Status status = performance.status();
    return status.kind() == Status.Kind.REFUSED
        || (status.succeeded() && alone.succeeded() && status.kind() != alone.kind());
  }

  Ending ending(List<Action> order) {
    return requireNonNull(serial.get(order));
  }

  List<Integer> lanes(List<Action> order) {
    List<Integer> lanes = new ArrayList<>();
    for (Action action : order) {
      lanes.add(
          IntStream.range(0, actions.size())
              .filter(lane -> actions.get(lane) == action && !lanes.contains(lane))
              .findFirst()
              .orElseThrow());
    }
    return lanes;
  }
}
