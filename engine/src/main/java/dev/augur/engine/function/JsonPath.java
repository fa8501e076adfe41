package dev.augur.engine.function;

import dev.augur.engine.value.Json;
import dev.augur.engine.value.NotModelled;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A path into a JSON document: keys, positions and the wildcard {@code *}. */
record JsonPath(List<Step> steps) {
  private static final Pattern STEP =
      Pattern.compile(
          "\\s*(?:\\.\\s*(?:\"([^\"\\\\]*)\"|([\\p{L}_$][\\p{L}\\d_$]*)|\\*)|\\[\\s*(?:(\\d{1,9})|\\*)\\s*\\])");

  /** A step into an array or an object. A wildcard has no key, or the position -1. */
  record Step(boolean array, @Nullable String key, int position) {
    boolean isWildcard() {
      return array ? position < 0 : key == null;
    }

    /** A value that is no array counts as an array of itself. */
    List<Json> from(Json node) {
      if (isWildcard()) {
        return node.type() == (array ? Json.Type.ARRAY : Json.Type.OBJECT)
            ? List.copyOf(node.children())
            : List.of();
      }
      if (array) {
        List<Json> elements =
            node instanceof Json.Elements found ? found.elements() : List.of(node);
        return position < elements.size() ? List.of(elements.get(position)) : List.of();
      }
      Json member = node instanceof Json.Members object ? object.members().get(key) : null;
      return member == null ? List.of() : List.of(member);
    }
  }

  static JsonPath parse(String padded) {
    String text = padded.strip();
    List<Step> steps = new ArrayList<>();
    Matcher step = STEP.matcher(text);
    int at = text.startsWith("$") ? 1 : -1;
    while (at > 0 && step.region(at, text.length()).lookingAt()) {
      steps.add(
          new Step(
              step.group().endsWith("]"),
              step.group(1) != null ? step.group(1) : step.group(2),
              step.group(3) == null ? -1 : Integer.parseInt(step.group(3))));
      at = step.end();
    }
    if (at != text.length()) {
      throw new NotModelled("a JSON path with more than keys, positions and *");
    }
    return new JsonPath(steps);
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
