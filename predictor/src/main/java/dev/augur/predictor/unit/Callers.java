package dev.augur.predictor.unit;

import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.result.Caller;
import dev.augur.trace.Frame;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Names the code that sent a statement: by an agent's frames, or else by sqlcommenter's or
 * marginalia's comment, or a comment that is a method's name.
 */
public final class Callers {
  /** MediaWiki puts the user's name after the method's. */
  private static final Pattern METHOD =
      Pattern.compile(
          "/\\*\\s*+(?:([A-Za-z_\\\\][\\w\\\\.:$]{0,200}(?:::|#|->)[\\w$]++[!?]?)(?:\\(\\))?(?:\\s.*)?"
              + "|([A-Za-z_][\\w$.]{0,200}\\.[A-Za-z_][\\w$]*+)(?:\\(\\))?\\s*+)\\*/",
          Pattern.DOTALL);

  /** Ruby adds the method, as in {@code order.rb:12:in 'pay'}. */
  private static final Pattern PLACE =
      Pattern.compile("(.+?):(\\d{1,9})(?::in [`'](.+)'|:.*)?", Pattern.DOTALL);

  private static final Pattern LINE = Pattern.compile("\\d{1,9}");

  private Callers() {}

  /** What the statement itself says. */
  public static Caller of(Step step) {
    List<String> comments = step.bound().comments();
    List<Frame> frames = step.statement().frames();
    if (comments.isEmpty() && frames.isEmpty()) {
      return Caller.UNKNOWN;
    }
    frames = frames.isEmpty() ? framesIn(comments) : frames;
    boolean named = !frames.isEmpty() && !frames.get(0).method().isEmpty();
    return new Caller(
        frames, named ? frames.get(0).method() : methodIn(comments), routeIn(comments));
  }

  /** The same, with the route of the statement's unit if that has one. */
  public static Caller of(Unit unit, Step step) {
    Caller own = of(step);
    return unit.code().route() == null ? own : own.withRoute(unit.code().route());
  }

  /** The first place and the first route that any of a unit's steps names. */
  static Caller of(List<Step> steps) {
    Caller placed = Caller.UNKNOWN;
    String route = null;
    for (int at = 0; at < steps.size() && (route == null || !placed.hasPlace()); at++) {
      Caller next = of(steps.get(at));
      placed = placed.hasPlace() ? placed : next;
      route = route == null ? next.route() : route;
    }
    return placed.withRoute(route);
  }

  private static @Nullable String routeIn(List<String> comments) {
    String controller = first(comments, "namespaced_controller", "controller");
    String action = Tags.readable(comments, "action");
    return controller != null && action != null
        ? controller + "#" + action
        : first(comments, "job", "controller", "route", "action");
  }

  private static @Nullable String methodIn(List<String> comments) {
    for (String comment : comments) {
      Matcher match = METHOD.matcher(comment);
      if (match.matches()) {
        return match.group(1) == null ? match.group(2) : match.group(1);
      }
    }
    return null;
  }

  private static List<Frame> framesIn(List<String> comments) {
    String line = Tags.readable(comments, "line");
    boolean numbered = line != null && LINE.matcher(line).matches();
    String place = Tags.readable(comments, "source_location");
    if (place == null && line != null && !numbered) {
      // Marginalia's paths start with a slash, but are relative to the project.
      place = line.startsWith("/") ? line.substring(1) : line;
    }
    place = place == null ? Tags.readable(comments, "file") : place;
    if (place == null) {
      return List.of();
    }
    Matcher match = PLACE.matcher(place);
    if (!match.matches()) {
      return List.of(new Frame(place, numbered ? Integer.parseInt(line) : 0, ""));
    }
    String method = match.group(3) == null ? "" : match.group(3);
    return List.of(new Frame(match.group(1), Integer.parseInt(match.group(2)), method));
  }

  private static @Nullable String first(List<String> comments, String... keys) {
    for (String key : keys) {
      String value = Tags.readable(comments, key);
      if (value != null) {
        return value;
      }
    }
    return null;
  }
}
