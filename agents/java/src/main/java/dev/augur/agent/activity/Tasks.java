package dev.augur.agent.activity;

import dev.augur.agent.support.Exit;
import dev.augur.agent.support.WeakIdentityMap;

/** Work that a request hands to an executor stays that request's. */
public final class Tasks {
  private static final WeakIdentityMap<Request> SUBMITTERS = new WeakIdentityMap<>();

  private Tasks() {}

  public static Exit submit(Object task) {
    Request request = Activity.current().request();
    // A task that submits itself for ever is a worker, once its request is over.
    if (request != null && request.isOpen()) {
      SUBMITTERS.put(task, request);
    }
    return Exit.NOTHING;
  }

  public static Exit enter(Object task) {
    return Activity.current().runTask(SUBMITTERS.remove(task));
  }
}
