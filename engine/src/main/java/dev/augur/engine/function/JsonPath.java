package dev.augur.engine.function;

import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.Json;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A path into a JSON document: keys, positions, ranges, and the wildcards {@code *} and {@code **}.
 */
record JsonPath(List<Step> steps) {
  private static final String POSITION = "(?:-?\\d{1,9}|last(?:\\s*-\\s*\\d{1,9})?)";
  private static final Pattern STEP =
      Pattern.compile(
          "\\s*(?:\\*\\*|\\.\\s*(?:(\"(?:[^\"\\\\]|\\\\.)*+\")|([\\p{L}_$][\\p{L}\\d_$]*)|\\*)|\\[\\s*(?:("
              + POSITION
              + ")(?:\\s+to\\s+("
              + POSITION
              + "))?|\\*)\\s*\\])");

  /** One step down. */
  sealed interface Step {
    List<Json> from(Json node);

    default boolean isWildcard() {
      return true;
    }
  }

  /** A member of an object, or all of them if there is no key. */
  record Member(@Nullable String key) implements Step {
    @Override
    public List<Json> from(Json node) {
      if (!(node instanceof Json.Members object)) {
        return List.of();
      }
      return key == null
          ? List.copyOf(object.children())
          : Stream.ofNullable(object.members().get(key)).toList();
    }

    @Override
    public boolean isWildcard() {
      return key == null;
    }
  }

  /** An element. Negative positions count from the end, and what is no array is one of itself. */
  record Element(int position) implements Step {
    int among(int size) {
      return position < 0 ? size + position : position;
    }

    @Override
    public List<Json> from(Json node) {
      List<Json> elements = node instanceof Json.Elements array ? array.elements() : List.of(node);
      int at = among(elements.size());
      return at >= 0 && at < elements.size() ? List.of(elements.get(at)) : List.of();
    }

    @Override
    public boolean isWildcard() {
      return false;
    }
  }

  /** The elements between two positions, both included. */
  record Span(Element first, Element last) implements Step {
    @Override
    public List<Json> from(Json node) {
      List<Json> elements = node instanceof Json.Elements array ? array.elements() : List.of();
      int start = Math.max(0, first.among(elements.size()));
      int end = Math.min(elements.size(), last.among(elements.size()) + 1);
      return start < end ? elements.subList(start, end) : List.of();
    }
  }

  /** The value and all that it holds, at any depth. */
  record Descendants() implements Step {
    @Override
    public List<Json> from(Json node) {
      return Stream.concat(
              Stream.of(node), node.children().stream().flatMap(child -> from(child).stream()))
          .toList();
    }
  }

  static JsonPath parse(String padded) {
    String text = padded.strip();
    List<Step> steps = new ArrayList<>();
    Matcher step = STEP.matcher(text);
    int at = text.startsWith("$") ? 1 : -1;
    while (at > 0 && step.region(at, text.length()).lookingAt()) {
      steps.add(step(step));
      at = step.end();
    }
    if (at != text.length()) {
      throw new NotModelled("a JSON path that cannot be read");
    }
    return new JsonPath(steps);
  }

  private static Step step(Matcher step) {
    if (step.group().endsWith("**")) {
      return new Descendants();
    }
    if (!step.group().endsWith("]")) {
      return new Member(
          step.group(1) == null
              ? step.group(2)
              : JsonFunctions.unquote(Value.of(step.group(1)), Dialect.MYSQL).text());
    }
    if (step.group(3) == null) {
      return new Span(new Element(0), new Element(-1));
    }
    return step.group(4) == null
        ? element(step.group(3))
        : new Span(element(step.group(3)), element(step.group(4)));
  }

  private static Element element(String position) {
    String number = position.replaceAll("last|\\s", "");
    return new Element(
        (number.isEmpty() ? 0 : Integer.parseInt(number)) - (position.startsWith("last") ? 1 : 0));
  }

  boolean hasWildcard() {
    return steps.stream().anyMatch(Step::isWildcard);
  }

  List<Json> findAll(Json document) {
    List<Json> found = List.of(document);
    for (Step step : steps) {
      found = found.stream().flatMap(node -> step.from(node).stream()).toList();
    }
    return found;
  }

  /** The one value that the path names, or null. */
  @Nullable Json find(Json document) {
    if (hasWildcard()) {
      throw new NotModelled("a wildcard in a JSON path that must name one value");
    }
    return findAll(document).stream().findFirst().orElse(null);
  }

  JsonPath parent() {
    return new JsonPath(steps.subList(0, steps.size() - 1));
  }

  Step last() {
    return steps.get(steps.size() - 1);
  }
}
