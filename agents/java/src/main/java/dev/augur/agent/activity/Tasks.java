package dev.augur.agent.activity;

import dev.augur.agent.support.Exit;
import dev.augur.agent.support.WeakIdentityMap;

/** Work that a request or a task hands to an executor stays its own. */
public final class Tasks {
  private static final WeakIdentityMap<Purpose> SUBMITTERS = new WeakIdentityMap<>();

  private Tasks() {}

  public static Exit submit(Object task) {
    Purpose purpose = Activity.current().bequest();
    if (purpose != null) {
      SUBMITTERS.put(task, purpose);
    }
    return Exit.NOTHING;
  }

  public static Exit enter(Object task) {
    return Activity.current().runTask(SUBMITTERS.remove(task));
  }
}
