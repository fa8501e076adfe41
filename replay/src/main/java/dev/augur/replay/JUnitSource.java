package dev.augur.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.augur.predictor.result.Finding;
import dev.augur.replay.plan.ReplayPlan;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A finding as a JUnit 5 test that needs only JUnit and a JDBC driver. Recorded text goes into
 * string literals alone, never into comments or names.
 */
public final class JUnitSource {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{(\\w+)}");

  /** A class file holds constants of 65,535 bytes at most, and a character takes up to three. */
  private static final int LITERAL_LENGTH = 20_000;

  private static final String INDENT = "\n          ";

  private JUnitSource() {}

  /** The name of the class, which its file must have too. */
  public static String className(Finding finding) {
    return Stream.of(finding.anomaly().name().split("_"))
            .map(word -> word.charAt(0) + word.substring(1).toLowerCase(Locale.ROOT))
            .collect(Collectors.joining())
        + "_"
        + Exports.identifier(finding)
        + "Test";
  }

  /**
   * @throws dev.augur.replay.sql.RefusedSql if the finding's SQL cannot be confined to scratch
   *     databases
   */
  public static String of(Finding finding) {
    ReplayPlan plan = ReplayPlan.of(finding.witness(), Exports.prefix(finding));
    List<String> tables = new ArrayList<>(List.of(ReplayPlan.LOADING));
    tables.addAll(plan.startingState());
    String note = finding.witness().portable() ? " " + Exports.PORTABLE : "";
    Map<String, String> parts =
        Map.ofEntries(
            Map.entry("className", className(finding)),
            Map.entry(
                "title", literal(finding.anomaly().title() + ": " + finding.summary() + note)),
            Map.entry("prefix", literal(plan.names().prefix())),
            Map.entry(
                "databases",
                lines(plan.databases().stream().map(database -> database(plan, database)))),
            Map.entry("settings", lines(plan.settings().stream().map(JUnitSource::literal))),
            Map.entry("tables", lines(tables.stream().map(JUnitSource::literal))),
            Map.entry("units", lines(plan.lanes().stream().map(JUnitSource::unit))),
            Map.entry("steps", lines(plan.actions().stream().map(JUnitSource::step))),
            Map.entry("shortWaits", literal(ReplayPlan.SHORT_WAITS)),
            Map.entry("release", literals(ReplayPlan.RELEASE)),
            Map.entry("inspections", lines(plan.inspections().stream().map(JUnitSource::literal))));
    return PLACEHOLDER
        .matcher(template())
        .replaceAll(
            match -> Matcher.quoteReplacement(Objects.requireNonNull(parts.get(match.group(1)))));
  }

  private static String database(ReplayPlan plan, ReplayPlan.Database database) {
    return "new Database(%s, %s, %s)"
        .formatted(
            literal(Objects.requireNonNull(plan.recordedNames().get(database.name()))),
            literal(database.name()),
            literal(database.create()));
  }

  private static String unit(ReplayPlan.Lane lane) {
    return "new Unit(%s, %s, %s, %s)"
        .formatted(
            literal(lane.unit().name() + ": " + lane.unit().description()),
            lane.unit().foundRows(),
            numbers(lane.unit().follows()),
            literals(lane.setUp()));
  }

  private static String step(ReplayPlan.Action action) {
    List<Integer> ignored = action.step().serverMadeColumns();
    return "new Step(%s, %s,%s    %s,%s    %s, %s)"
        .formatted(
            action.step().unit(),
            literals(action.preparation()),
            INDENT,
            literal(action.sql()),
            INDENT,
            literal(ReplayedResponses.key(action.step().response(), ignored, Map.of())),
            numbers(ignored));
  }

  private static String lines(Stream<String> elements) {
    return elements.collect(Collectors.joining("," + INDENT, "List.of(" + INDENT, ")"));
  }

  private static String literals(List<String> texts) {
    return texts.stream()
        .map(JUnitSource::literal)
        .collect(Collectors.joining(", ", "List.of(", ")"));
  }

  private static String numbers(List<Integer> numbers) {
    return numbers.stream().map(String::valueOf).collect(Collectors.joining(", ", "List.of(", ")"));
  }

  /** A Java expression for the text, in printable ASCII. */
  private static String literal(String text) {
    StringBuilder source = new StringBuilder("\"");
    for (int at = 0; at < text.length(); at++) {
      char next = text.charAt(at);
      if (at > 0 && at % LITERAL_LENGTH == 0) {
        source.append("\", \"");
      }
      if (next == '"' || next == '\\') {
        source.append('\\').append(next);
      } else if (next < ' ') {
        // The compiler would turn a Unicode escape for a line break into a real one.
        source.append(String.format(Locale.ROOT, "\\%03o", (int) next));
      } else if (next > '~') {
        source.append("\\u").append(HexFormat.of().toHexDigits(next));
      } else {
        source.append(next);
      }
    }
    source.append('"');
    return text.length() > LITERAL_LENGTH ? "String.join(\"\", " + source + ")" : source.toString();
  }

  private static String template() {
    try (InputStream text = JUnitSource.class.getResourceAsStream("test-template.txt")) {
      return new String(Objects.requireNonNull(text).readAllBytes(), UTF_8);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
