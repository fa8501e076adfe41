package dev.augur.cli.report;

import dev.augur.cli.text.ShortSql;
import dev.augur.predictor.result.Edge;
import dev.augur.predictor.result.Witness;
import dev.augur.trace.Frame;
import dev.augur.trace.Response;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A line of the application that sends conflicting statements.
 *
 * @param callers the calls that led to it, innermost first
 * @param steps indexes into the witness's steps
 */
public record CodePlace(Frame frame, List<Frame> callers, List<Integer> steps) {
  static List<CodePlace> of(Witness witness, List<Edge> edges) {
    Map<Frame, CodePlace> places = new LinkedHashMap<>();
    for (int step : conflicting(witness, edges)) {
      List<Frame> frames = witness.steps().get(step).frames();
      if (!frames.isEmpty()) {
        places
            .computeIfAbsent(
                frames.get(0),
                frame -> new CodePlace(frame, frames.subList(1, frames.size()), new ArrayList<>()))
            .steps()
            .add(step);
      }
    }
    return List.copyOf(places.values());
  }

  /**
   * The steps on edges, with a stale read first, since most fixes start there. Without edges: the
   * steps that matter, with the last, which meets the conflict, first.
   */
  private static List<Integer> conflicting(Witness witness, List<Edge> edges) {
    if (edges.isEmpty()) {
      int last = witness.steps().size() - 1;
      return IntStream.rangeClosed(0, last)
          .mapToObj(back -> last - back)
          .filter(
              step -> witness.steps().get(step).relevant() && namesRows(witness.steps().get(step)))
          .toList();
    }
    return edges.stream()
        .sorted(Comparator.comparing(edge -> edge.kind() != Edge.Kind.READ_WRITE))
        .flatMap(edge -> Stream.of(edge.fromStep(), edge.toStep()))
        .distinct()
        .toList();
  }

  private static boolean namesRows(Witness.Step step) {
    return !(step.response() instanceof Response.Count) || ShortSql.changesRows(step.sql());
  }

  /** Such as "app/bank.rb:12 in withdraw (steps 2, 5), called from app/web.rb:7". */
  public String describe(Sources sources) {
    List<String> numbers = steps.stream().sorted().map(step -> "" + (step + 1)).toList();
    return sources.name(frame)
        + (frame.method().isEmpty() ? "" : " in " + frame.method())
        + (steps.size() == 1 ? " (step " : " (steps ")
        + Wording.few(numbers)
        + ")"
        + (callers.isEmpty()
            ? ""
            : ", called from "
                + Wording.few(
                    callers.stream()
                        .map(
                            caller ->
                                caller.path().equals(frame.path()) && caller.line() > 0
                                    ? "line " + caller.line()
                                    : sources.name(caller))
                        .toList()));
  }
}
