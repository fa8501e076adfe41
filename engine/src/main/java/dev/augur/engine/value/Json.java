package dev.augur.engine.value;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.augur.engine.value.SqlType.Family;
import dev.augur.engine.value.SqlType.Kind;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A parsed JSON value. Arrays and objects belong to whoever parsed them, who may change them. */
public sealed interface Json {

  /** The kinds of value, in the order in which MySQL sorts them. */
  enum Type {
    NULL,
    NUMBER,
    STRING,
    OBJECT,
    ARRAY,
    BOOLEAN
  }

  Type type();

  /**
   * A value that holds no others.
   *
   * @param spelling as it is written, with a string's quotes and escapes
   */
  record Scalar(Type type, String text, String spelling) implements Json {
    static final Json NULL = new Scalar(Type.NULL, "null", "null");
  }

  /** An array. */
  record Elements(List<Json> elements) implements Json {
    @Override
    public Type type() {
      return Type.ARRAY;
    }
  }

  /** An object. */
  record Members(Map<String, Json> members) implements Json {
    @Override
    public Type type() {
      return Type.OBJECT;
    }
  }

  /** The document, or null if the text is none. */
  static @Nullable Json parse(String text, Dialect dialect) {
    return JsonReader.read(text, dialect);
  }

  /** A string. MySQL writes the digits of an escape in lower case, and MariaDB in upper. */
  static Json string(String text, Dialect dialect) {
    String quoted = quoted(text);
    for (char control = 0;
        control < ' ' && !dialect.isMariaDb() && quoted.contains("\\u");
        control++) {
      if (text.indexOf(control) >= 0) {
        String escape = quoted(String.valueOf(control)).replace("\"", "");
        quoted = quoted.replace(escape, escape.toLowerCase(Locale.ROOT));
      }
    }
    return new Scalar(Type.STRING, text, quoted);
  }

  private static String quoted(String text) {
    return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
  }

  /** An empty object. MySQL orders its keys by length and then by bytes; MariaDB as they come. */
  static Members object(Dialect dialect) {
    Comparator<byte[]> order =
        Comparator.<byte[]>comparingInt(key -> key.length).thenComparing(Arrays::compareUnsigned);
    return new Members(
        dialect.isMariaDb()
            ? new LinkedHashMap<>()
            : new TreeMap<>(
                Comparator.comparing(key -> key.getBytes(StandardCharsets.UTF_8), order)));
  }

  /** A SQL value as a function such as JSON_ARRAY takes it. */
  static Json of(Value given, SqlType type, Dialect dialect) {
    Value value = given.current();
    if (value.isNull()) {
      return Scalar.NULL;
    }
    if (type.equals(SqlType.BOOLEAN)) {
      return new Scalar(
          Type.BOOLEAN, String.valueOf(value.isTrue()), String.valueOf(value.isTrue()));
    }
    if (type.isBinaryString()
        || type.kind() == Kind.BIT
        || (type.isTemporal() && !dialect.isMariaDb())) {
      throw new NotModelled("a value of the type " + type.sql() + " inside JSON");
    }
    if (type.isNumeric()) {
      String text =
          type.family() == Family.REAL && !dialect.isMariaDb()
              ? JsonReader.spell(value.toDouble())
              : type.text(value);
      return new Scalar(Type.NUMBER, text, text);
    }
    Json document = type.isJson() ? parse(value.text(), dialect) : null;
    return document != null ? document : string(value.text(), dialect);
  }

  /** The values directly inside it. */
  default Collection<Json> children() {
    return this instanceof Elements array
        ? array.elements()
        : this instanceof Members object ? object.members().values() : List.of();
  }

  /** The text that the servers' functions give: a space after each comma and colon. */
  default String write() {
    return write(" ");
  }

  /** The text with that after each comma and colon. */
  default String write(String space) {
    if (this instanceof Scalar scalar) {
      return scalar.spelling();
    }
    if (this instanceof Members object) {
      return object.members().entrySet().stream()
          .map(member -> quoted(member.getKey()) + ":" + space + member.getValue().write(space))
          .collect(Collectors.joining("," + space, "{", "}"));
    }
    return children().stream()
        .map(child -> child.write(space))
        .collect(Collectors.joining("," + space, "[", "]"));
  }

  /** A hash key: two values have equal keys exactly if they are equal as JSON. */
  default Object key() {
    if (this instanceof Scalar scalar) {
      return type() == Type.NUMBER
          ? Numbers.leading(scalar.text()).stripTrailingZeros()
          : Map.entry(type(), scalar.text());
    }
    if (this instanceof Members object) {
      return object.members().entrySet().stream()
          .collect(Collectors.toMap(Map.Entry::getKey, member -> member.getValue().key()));
    }
    return children().stream().map(Json::key).toList();
  }

  /** MySQL's order, in which that of unequal objects is not specified. */
  static int compare(Json left, Json right) {
    if (left.type() != right.type()) {
      return left.type().compareTo(right.type());
    }
    if (left instanceof Scalar one && right instanceof Scalar other) {
      return left.type() == Type.NUMBER
          ? Numbers.leading(one.text()).compareTo(Numbers.leading(other.text()))
          : Arrays.compare(one.text().codePoints().toArray(), other.text().codePoints().toArray());
    }
    if (left instanceof Members) {
      int order = left.children().size() - right.children().size();
      return (order != 0 || left.key().equals(right.key()))
          ? order
          : left.write().compareTo(right.write());
    }
    return Arrays.compare(
        left.children().toArray(Json[]::new), right.children().toArray(Json[]::new), Json::compare);
  }
}
