package dev.augur.cli.report;

import dev.augur.trace.Frame;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What a report shows of the application's source.
 *
 * @param paths for each path that a trace names, the same relative to the project
 * @param excerpts the lines around each conflicting statement, by number
 */
public record Sources(Map<String, String> paths, Map<Frame, Map<Integer, String>> excerpts) {
  public static final Sources NONE = new Sources(Map.of(), Map.of());

  /** These, and what they lack for the report's findings and hazards. */
  public Sources completedFor(Report report, ProjectFolder project) {
    Map<String, String> allPaths = new HashMap<>(paths);
    Map<Frame, Map<Integer, String>> all = new HashMap<>(excerpts);
    report.analyses().forEach(one -> allPaths.computeIfAbsent(one.trace(), project::traceName));
    for (Reported reported : Reported.all(report)) {
      reported.witness().steps().stream()
          .flatMap(step -> step.frames().stream())
          .forEach(frame -> allPaths.computeIfAbsent(frame.path(), project::relative));
      if (reported.entry().standing().isShown()) {
        for (CodePlace place : reported.places()) {
          all.compute(
              place.frame(),
              (frame, known) -> known == null || known.isEmpty() ? project.around(frame) : known);
        }
      }
    }
    return new Sources(allPaths, all);
  }

  public String path(String recorded) {
    return paths.getOrDefault(recorded, recorded);
  }

  /** Such as {@code app/bank.rb:12}. */
  public String name(Frame frame) {
    return path(frame.path()) + (frame.line() > 0 ? ":" + frame.line() : "");
  }

  /** Empty if the file could not be read. */
  public SortedMap<Integer, String> excerpt(Frame frame) {
    return new TreeMap<>(excerpts.getOrDefault(frame, Map.of()));
  }

  /** One line of source, and whether it sends a conflicting statement. */
  public record Line(int number, String text, boolean conflicts) {}

  /** The places in one file, and their lines, each once and without their common indent. */
  public record Listing(List<CodePlace> places, List<Line> lines) {}

  public List<Listing> listings(List<CodePlace> places) {
    Map<String, List<CodePlace>> files = new LinkedHashMap<>();
    places.forEach(
        place ->
            files.computeIfAbsent(place.frame().path(), unused -> new ArrayList<>()).add(place));
    return files.values().stream().map(this::listing).toList();
  }

  private Listing listing(List<CodePlace> places) {
    Map<Integer, String> texts = new TreeMap<>();
    places.forEach(place -> texts.putAll(excerpt(place.frame())));
    int indent =
        texts.values().stream()
            .filter(text -> !text.isBlank())
            .mapToInt(text -> text.length() - text.stripLeading().length())
            .min()
            .orElse(0);
    List<Line> lines = new ArrayList<>();
    texts.forEach(
        (number, text) ->
            lines.add(
                new Line(
                    number,
                    text.isBlank() ? "" : text.substring(indent),
                    places.stream().anyMatch(place -> place.frame().line() == number))));
    return new Listing(
        places.stream().sorted(Comparator.comparing(place -> place.frame().line())).toList(),
        lines);
  }
}
