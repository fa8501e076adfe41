package dev.augur.confirm.race;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.augur.confirm.compare.Wound;
import dev.augur.confirm.result.Confirmation;
import dev.augur.confirm.result.Judgement;
import dev.augur.trace.ErrorCodes;
import dev.augur.trace.Response;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says what forced orders showed. */
public final class Verdicts {
  public static final String ONE_AT_A_TIME =
      "The application serves one request at a time. Give it two workers or threads, and two connections.";

  private static final int LONGEST_SQL = 160;

  private Verdicts() {}

  public static Confirmation harm(Bout bout) {
    return harm(bout, wound -> true);
  }

  /** Names the first wound that is {@code expected}, or else the first of all. */
  public static Confirmation harm(Bout bout, Predicate<Wound> expected) {
    Harm harm = requireNonNull(bout.harm());
    List<Performance> performances = bout.ending().performances();
    String damage =
        switch (harm.kind()) {
          case ROWS ->
              "; "
                  + harm.wounds().stream()
                      .filter(expected)
                      .findFirst()
                      .orElse(harm.wounds().get(0))
                      .phrase();
          case STATUSES -> ", as in no serial order that leaves these rows";
          case CRASH ->
              ", and no serial order ends in "
                  + harm.culprit().status().text()
                  + error(harm.cause());
        };
    return new Confirmation(
        Judgement.HARM,
        names(performances) + ": " + statuses(performances) + damage + ".",
        performances.stream()
            .map(one -> new Confirmation.Reply(one.action().name(), one.status().text()))
            .toList(),
        order(bout),
        harm.wounds().stream().flatMap(wound -> wound.rows().stream()).toList());
  }

  /** For a race to which none of the contest's harm belongs. */
  public static Confirmation harmless(Contest contest) {
    List<Bout> bouts = contest.bouts();
    if (bouts.isEmpty()) {
      return Confirmation.of(
          Judgement.NO_HARM_SEEN,
          "They share at most one statement's worth of data, so they have no order but the serial ones.");
    }
    String names = names(bouts.get(0).ending().performances());
    boolean shutOut = bouts.stream().anyMatch(bout -> bout.waited(Performance.Wait.AT_THE_DOOR));

    if (!contest.blindSpots().isEmpty()) {
      names +=
          " (apart from %s, which two runs of one order leave differently)"
              .formatted(String.join(", ", contest.blindSpots()));
    }
    if (shutOut || bouts.stream().anyMatch(bout -> bout.waited(Performance.Wait.IN_APPLICATION))) {
      return Confirmation.of(
          Judgement.PREVENTED,
          names
              + ": one waited for the other inside the application. Such a lock may hold within one process only.");
    }
    if (bouts.stream().anyMatch(bout -> bout.harm() != null)) {
      return Confirmation.of(
          Judgement.NO_HARM_SEEN,
          names + ": the only harm that forced orders did belongs to another race.");
    }
    if (bouts.stream().anyMatch(Bout::unusualPath)) {
      return Confirmation.of(
          Judgement.NO_HARM_SEEN,
          names
              + ": the rows and statuses are a serial order's, but both took a path that only one takes serially. Augur cannot see mail or payments on that path.");
    }
    if (bouts.stream().allMatch(bout -> bout.waited(Performance.Wait.IN_DATABASE))) {
      return Confirmation.of(
          Judgement.PREVENTED, names + ": one waited for the other's lock in the database.");
    }
    return Confirmation.of(
        Judgement.NO_HARM_SEEN,
        bouts.size() == 1
            ? names + ": the forced order ended as a serial order does."
            : "%s: each of %d forced orders ended as a serial order does."
                .formatted(names, bouts.size()));
  }

  public static String letter(int lane) {
    return String.valueOf((char) ('A' + lane));
  }

  static String nameOfOrder(List<Integer> lanes) {
    return lanes.stream().map(Verdicts::letter).collect(joining(", then "));
  }

  private static String names(List<Performance> performances) {
    List<String> names = performances.stream().map(one -> one.action().name()).toList();
    return names.size() == 2 && names.get(0).equals(names.get(1))
        ? names.get(0) + " twice"
        : String.join(" and ", names);
  }

  private static String statuses(List<Performance> performances) {
    List<String> statuses = performances.stream().map(one -> one.status().text()).toList();
    return Set.copyOf(statuses).size() > 1
        ? "they answered " + String.join(" and ", statuses)
        : (statuses.size() == 2 ? "both" : "all") + " answered " + statuses.get(0);
  }

  /** Only the code, since the server's message may quote a secret. */
  private static String error(@Nullable Sent cause) {
    return Stream.ofNullable(cause)
        .flatMap(sent -> sent.statements().stream())
        .map(
            statement ->
                statement.response() instanceof Response.Failure failure
                    ? "; the server sent " + error(failure.code())
                    : "")
        .collect(joining());
  }

  private static String error(int code) {
    return switch (code) {
      case ErrorCodes.DUPLICATE_ENTRY -> "a duplicate key error";
      case ErrorCodes.DEADLOCK -> "a deadlock error";
      case ErrorCodes.ROW_IS_REFERENCED, ErrorCodes.NO_REFERENCED_ROW -> "a foreign key error";
      default -> "error " + code;
    };
  }

  private static List<String> order(Bout bout) {
    List<String> sentences = new ArrayList<>();
    for (Stint turn : bout.turns()) {
      Performance performance = bout.ending().performances().get(turn.lane());
      String who = letter(turn.lane()) + " (" + performance.action().name() + ")";
      Stint.Point until = turn.until();
      if (until != null) {
        String shape = until.shape();
        sentences.add(
            who
                + " runs, and is held before "
                + (shape.length() > LONGEST_SQL ? shape.substring(0, LONGEST_SQL) + "..." : shape));
      } else {
        sentences.add(
            who
                + (performance.waited() == Performance.Wait.NONE
                    ? " runs to its end."
                    : " runs until it has to wait."));
      }
    }
    sentences.add("What was held goes on.");
    return sentences;
  }
}
