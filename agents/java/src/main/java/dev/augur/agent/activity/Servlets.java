package dev.augur.agent.activity;

import static dev.augur.agent.support.Reflection.call;
import static dev.augur.agent.support.Reflection.get;

import dev.augur.agent.support.Exit;

/** Servlet requests, whether a container or MockMvc serves them. */
public final class Servlets {
  private static final String ROUTE =
      "org.springframework.web.servlet.HandlerMapping.bestMatchingPattern";

  private Servlets() {}

  /** Filters, forwards and the servlet itself all enter, and the outermost counts. */
  public static Exit enter(Object servletRequest) {
    Activity activity = Activity.current();
    if (activity.isServing() || TestRun.isSettingUp()) {
      return Exit.NOTHING;
    }
    Request request = new Request(() -> name(servletRequest), true);
    Exit restore = activity.assume(request);
    return threw -> {
      restore.run(threw);
      request.close();
      // A task may outlive the request, whose object the container then uses again.
      request.name();
    };
  }

  private static String name(Object request) {
    Object route = call(request, "getAttribute", ROUTE);
    String path = String.valueOf(call(request, "getRequestURI"));
    return get(request, "getMethod")
        + " "
        + (route != null ? route : path.replaceAll("/[^/]*\\d\\d[^/]*|/\\d(?=/|$)", "/{id}"));
  }
}
