package dev.augur.cli.saved;

import dev.augur.cli.text.Records;
import dev.augur.predictor.result.Fingerprints;
import dev.augur.predictor.result.UnitAccount;
import dev.augur.trace.Database;
import dev.augur.trace.Response;
import dev.augur.trace.Server;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * A tree of records as compressed bytes, the same for equal trees. The declared types drive both
 * directions, so the bytes name no class, and hold each text once.
 */
final class RecordCodec {
  private static final int ABSENT = -1;

  /** The types that are written as their text. */
  private static final Map<Class<?>, Function<String, Object>> SCALARS =
      Map.of(
          String.class, text -> text,
          boolean.class, Boolean::valueOf,
          int.class, Integer::valueOf,
          Integer.class, Integer::valueOf,
          long.class, Long::valueOf,
          Long.class, Long::valueOf,
          double.class, Double::valueOf,
          Duration.class, Duration::parse);

  /** Values that a report repeats many times. Like texts, each is written once. */
  private static final Set<Class<?>> SHARED =
      Set.of(Response.class, Database.Table.class, Server.class, UnitAccount.class);

  private RecordCodec() {}

  /** Changes whenever bytes of the type would be read otherwise. */
  static String layout(Class<?> root) {
    Set<String> parts = new LinkedHashSet<>();
    describe(root, parts);
    return Fingerprints.of(List.copyOf(parts));
  }

  private static void describe(Type type, Set<String> parts) {
    Class<?> raw = raw(type);
    if (!parts.add(type.getTypeName()) || SCALARS.containsKey(raw) || raw == byte[].class) {
      return;
    }
    if (raw.isEnum()) {
      parts.add(raw.getName() + Arrays.toString(raw.getEnumConstants()));
    } else if (raw.isSealed()) {
      Arrays.stream(raw.getPermittedSubclasses()).forEach(kind -> describe(kind, parts));
    } else if (raw.isRecord()) {
      for (Field field : Records.fields(raw)) {
        parts.add(field.toGenericString());
        describe(field.getGenericType(), parts);
      }
    } else if (List.of(List.class, Set.class, Map.class, SortedMap.class).contains(raw)) {
      Arrays.stream(arguments(type)).forEach(argument -> describe(argument, parts));
    } else {
      throw new IllegalStateException("a report cannot save a " + type.getTypeName());
    }
  }

  static byte[] encode(Record tree) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (var out = new DataOutputStream(new BufferedOutputStream(new GZIPOutputStream(bytes)))) {
      new Encoder(out, new HashMap<>(), new IdentityHashMap<>()).write(tree.getClass(), tree);
    }
    return bytes.toByteArray();
  }

  static <T> T decode(byte[] bytes, Class<T> type) throws IOException {
    var unzipped = new GZIPInputStream(new ByteArrayInputStream(bytes));
    try (var in = new DataInputStream(new BufferedInputStream(unzipped))) {
      T tree = type.cast(new Decoder(in, new ArrayList<>()).read(type));
      // Reading to the end verifies gzip's checksum.
      if (in.read() >= 0 || tree == null) {
        throw new IOException("not one whole value");
      }
      return tree;
    } catch (IndexOutOfBoundsException | IllegalArgumentException | IllegalStateException garbled) {
      throw new IOException("garbled", garbled);
    }
  }

  private static Class<?> raw(Type type) {
    return (Class<?>) (type instanceof ParameterizedType generic ? generic.getRawType() : type);
  }

  private static Type[] arguments(Type type) {
    return ((ParameterizedType) type).getActualTypeArguments();
  }

  /** Each value starts with a number: its size, its index among the choices, or {@link #ABSENT}. */
  private record Encoder(
      DataOutputStream out, Map<Object, Integer> numbers, IdentityHashMap<Object, Integer> met) {
    void write(Type type, @Nullable Object value) throws IOException {
      Class<?> raw = raw(type);
      if (value == null) {
        out.writeInt(ABSENT);
      } else if (SCALARS.containsKey(raw)) {
        text(value.toString());
      } else if (!SHARED.contains(raw) || isNew(value, met.get(value))) {
        content(type, value);
      }
    }

    /** Writes the value's number. */
    private boolean isNew(Object value, @Nullable Integer remembered) throws IOException {
      Integer known = remembered == null ? numbers.putIfAbsent(value, numbers.size()) : remembered;
      int number = known == null ? numbers.size() - 1 : known;
      out.writeInt(number);
      if (known == null && value instanceof Record) {
        // Spares hashing all its rows again.
        met.put(value, number);
      }
      return known == null;
    }

    private void content(Type type, Object value) throws IOException {
      Class<?> raw = raw(type);
      if (value instanceof Enum<?> constant) {
        out.writeInt(constant.ordinal());
      } else if (value instanceof byte[] bytes) {
        out.writeInt(bytes.length);
        out.write(bytes);
      } else if (value instanceof Map<?, ?> map) {
        out.writeInt(map.size());
        for (Object key : sorted(map.keySet())) {
          write(arguments(type)[0], key);
          write(arguments(type)[1], map.get(key));
        }
      } else if (value instanceof Collection<?> items) {
        out.writeInt(items.size());
        for (Object item : items instanceof Set ? sorted(items) : items) {
          write(arguments(type)[0], item);
        }
      } else {
        out.writeInt(
            raw.isRecord() ? 0 : List.of(raw.getPermittedSubclasses()).indexOf(value.getClass()));
        for (Field field : Records.fields(value.getClass())) {
          write(field.getGenericType(), Records.get(field, value));
        }
      }
    }

    /** As chars, since recorded text need not be valid Unicode. */
    private void text(String text) throws IOException {
      if (isNew(text, null)) {
        ByteBuffer chars = ByteBuffer.allocate(2 * text.length());
        chars.asCharBuffer().put(text);
        write(byte[].class, chars.array());
      }
    }

    private static List<?> sorted(Collection<?> items) {
      return items.stream().sorted(Comparator.comparing(Object::toString)).toList();
    }
  }

  private record Decoder(DataInputStream in, List<@Nullable Object> numbered) {
    @Nullable Object read(Type type) throws IOException {
      Class<?> raw = raw(type);
      int number = in.readInt();
      if (number == ABSENT) {
        return null;
      }
      if (!SCALARS.containsKey(raw) && !SHARED.contains(raw)) {
        return content(type, number);
      }
      if (number == numbered.size()) {
        // Its number is taken before those of its parts.
        numbered.add(null);
        numbered.set(
            number,
            SHARED.contains(raw)
                ? content(type, in.readInt())
                : ByteBuffer.wrap(in.readNBytes(in.readInt())).asCharBuffer().toString());
      }
      Object value = numbered.get(number);
      return SCALARS.containsKey(raw) ? SCALARS.get(raw).apply(String.valueOf(value)) : value;
    }

    private Object content(Type type, int number) throws IOException {
      Class<?> raw = raw(type);
      if (raw.isEnum()) {
        return raw.getEnumConstants()[number];
      }
      if (raw == byte[].class) {
        return in.readNBytes(number);
      }
      return Map.class.isAssignableFrom(raw) ? map(type, number) : composite(type, number);
    }

    private Object map(Type type, int size) throws IOException {
      Map<Object, @Nullable Object> map =
          raw(type) == SortedMap.class ? new TreeMap<>() : new LinkedHashMap<>();
      for (int index = 0; index < size; index++) {
        map.put(Objects.requireNonNull(read(arguments(type)[0])), read(arguments(type)[1]));
      }
      return map;
    }

    private Object composite(Type type, int number) throws IOException {
      Class<?> raw = raw(type);
      List<@Nullable Object> parts = new ArrayList<>();
      if (Collection.class.isAssignableFrom(raw)) {
        while (parts.size() < number) {
          parts.add(read(arguments(type)[0]));
        }
        return raw == Set.class ? new LinkedHashSet<>(parts) : parts;
      }
      Class<?> kind = raw.isRecord() ? raw : raw.getPermittedSubclasses()[number];
      for (Field field : Records.fields(kind)) {
        parts.add(read(field.getGenericType()));
      }
      return Records.create(kind, parts);
    }
  }
}
