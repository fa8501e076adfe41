package dev.augur.cli.text;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Takes records apart and puts them together. Masking and saving go through this, so that neither
 * can forget a component that a result gains.
 */
public final class Records {
  private static final ClassValue<List<Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          List<Field> fields = new ArrayList<>();
          for (RecordComponent component : type.getRecordComponents()) {
            try {
              Field field = type.getDeclaredField(component.getName());
              field.setAccessible(true);
              fields.add(field);
            } catch (NoSuchFieldException absent) {
              throw new IllegalStateException("every component has a field", absent);
            }
          }
          return List.copyOf(fields);
        }
      };

  private Records() {}

  /** In the order of the components. */
  public static List<Field> fields(Class<?> type) {
    return FIELDS.get(type);
  }

  public static @Nullable Object get(Field field, Object record) {
    try {
      return field.get(record);
    } catch (IllegalAccessException denied) {
      throw new IllegalStateException("the field was made accessible", denied);
    }
  }

  public static Object create(Class<?> type, List<@Nullable Object> components) {
    try {
      Constructor<?> canonical =
          type.getDeclaredConstructor(
              fields(type).stream().map(Field::getType).toArray(Class<?>[]::new));
      canonical.setAccessible(true);
      return canonical.newInstance(components.toArray());
    } catch (ReflectiveOperationException failure) {
      throw new IllegalStateException("cannot make a " + type.getName(), failure);
    }
  }

  /**
   * The same tree of records and collections, with some parts replaced.
   *
   * @param replacement gives what stands in for a part, or null to look inside the part
   */
  @SuppressWarnings("unchecked")
  public static <T> T rewrite(T tree, Function<Object, @Nullable Object> replacement) {
    return (T) Objects.requireNonNull(rewritten(tree, replacement));
  }

  private static @Nullable Object rewritten(
      @Nullable Object part, Function<Object, @Nullable Object> replacement) {
    Object replaced = part == null ? null : replacement.apply(part);
    if (part == null || replaced != null) {
      return replaced;
    }
    if (part instanceof Map<?, ?> map) {
      Map<Object, Object> copy = new LinkedHashMap<>();
      map.forEach((key, value) -> copy.put(rewrite(key, replacement), rewrite(value, replacement)));
      return copy;
    }
    List<@Nullable Object> inner = new ArrayList<>();
    if (part instanceof Collection<?> items) {
      inner.addAll(items);
    } else if (part instanceof Record) {
      fields(part.getClass()).forEach(field -> inner.add(get(field, part)));
    }
    boolean changed = false;
    for (int index = 0; index < inner.size(); index++) {
      Object next = rewritten(inner.get(index), replacement);
      changed |= inner.set(index, next) != next;
    }
    if (!changed) {
      return part;
    }
    if (part instanceof Record) {
      return create(part.getClass(), inner);
    }
    return part instanceof Set ? new LinkedHashSet<>(inner) : inner;
  }
}
