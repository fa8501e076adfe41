package dev.augur.agent.support;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Calls public methods of types that the agent cannot link against. */
public final class Reflection {
  private static final ClassValue<Map<String, Method>> METHODS =
      new ClassValue<>() {
        @Override
        protected Map<String, Method> computeValue(Class<?> type) {
          return new ConcurrentHashMap<>();
        }
      };

  private Reflection() {}

  /** The result of a method that always has one. */
  public static Object get(Object target, String name, String... arguments) {
    return requireNonNull(call(target, name, arguments), name);
  }

  /**
   * Calls a static method if the target is a class.
   *
   * @throws ApplicationFailure if the method throws
   */
  public static @Nullable Object call(Object target, String name, String... arguments) {
    Class<?> type = target instanceof Class<?> itself ? itself : target.getClass();
    Method method =
        METHODS
            .get(type)
            .computeIfAbsent(name + arguments.length, unused -> find(type, name, arguments.length));
    try {
      return method.invoke(target, (Object[]) arguments);
    } catch (InvocationTargetException thrown) {
      throw new ApplicationFailure(requireNonNull(thrown.getCause()));
    } catch (IllegalAccessException refused) {
      throw new IllegalStateException(refused);
    }
  }

  private static Method find(Class<?> type, String name, int strings) {
    Class<?>[] parameters = new Class<?>[strings];
    Arrays.fill(parameters, String.class);
    try {
      Method method = type.getMethod(name, parameters);
      method.trySetAccessible();
      return method;
    } catch (NoSuchMethodException unknown) {
      throw new IllegalStateException("this version is unknown: no " + unknown.getMessage());
    }
  }
}
