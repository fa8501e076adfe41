package dev.augur.predictor.result;

import dev.augur.trace.Frame;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The code that sent a statement, as far as an agent, the HTTP front or a comment names it.
 *
 * @param frames innermost first; a comment's file and line make one
 * @param method as a comment such as {@code Jar::save} or the innermost frame names it
 * @param route what the work began with: an HTTP route, a controller's action or a job
 */
public record Caller(List<Frame> frames, @Nullable String method, @Nullable String route) {
  public static final Caller UNKNOWN = new Caller(List.of(), null, null);

  public Caller {
    frames = List.copyOf(frames);
  }

  public Caller withRoute(@Nullable String other) {
    return Objects.equals(route, other) ? this : new Caller(frames, method, other);
  }

  /** Whether it names code, and not just a route. */
  public boolean hasPlace() {
    return method != null || !frames.isEmpty();
  }

  /** Such as {@code orders#create (app/models/order.rb:12)}, or null if nothing is known. */
  public @Nullable String describe() {
    String place = method;
    if (!frames.isEmpty()) {
      Frame frame = frames.get(0);
      place = frame.path() + (frame.line() > 0 ? ":" + frame.line() : "");
      place += method == null ? "" : " in " + method;
    }
    if (route == null || place == null) {
      return route == null ? place : route;
    }
    return route + " (" + place + ")";
  }
}
