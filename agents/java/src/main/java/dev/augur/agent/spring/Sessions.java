package dev.augur.agent.spring;

import static dev.augur.agent.support.Reflection.call;
import static dev.augur.agent.support.Reflection.get;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The JPA and MyBatis sessions of this thread's transaction, which hold writes and reads back. */
final class Sessions {
  private static final String REGISTRY =
      "org.springframework.transaction.support.TransactionSynchronizationManager";

  private final Class<?> registry;

  Sessions(ClassLoader spring) {
    try {
      registry = Class.forName(REGISTRY, true, spring);
    } catch (ClassNotFoundException unknown) {
      throw new IllegalStateException(unknown);
    }
  }

  /** Sends the writes that a commit would. */
  void flush() {
    entityManagers().forEach(manager -> call(manager, "flush"));
    sqlSessions().forEach(session -> call(session, "flushStatements"));
  }

  void forgetEntities() {
    entityManagers().forEach(manager -> call(manager, "clear"));
  }

  void forgetQueries() {
    sqlSessions().forEach(session -> call(session, "clearCache"));
  }

  private List<Object> entityManagers() {
    List<Object> managers = held("EntityManagerHolder", "getEntityManager");
    managers.addAll(held("SessionHolder", "getSession"));
    return managers;
  }

  private List<Object> sqlSessions() {
    return held("SqlSessionHolder", "getSqlSession");
  }

  private List<Object> held(String holder, String getter) {
    List<Object> sessions = new ArrayList<>();
    for (Object resource : ((Map<?, ?>) get(registry, "getResourceMap")).values()) {
      if (resource.getClass().getSimpleName().equals(holder)) {
        sessions.add(get(resource, getter));
      }
    }
    return sessions;
  }
}
