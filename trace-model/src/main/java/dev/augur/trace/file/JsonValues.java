package dev.augur.trace.file;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.augur.trace.text.Spelling;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Typed reads of the value that a streaming parser stands on. */
final class JsonValues {
  /** Sound JSON that is not what the format asks for. */
  static final class Mismatch extends IOException {
    private static final long serialVersionUID = 1;

    Mismatch(String message) {
      super(message);
    }
  }

  /** Reads the value that the parser stands on. */
  interface Element<T> {
    T read() throws IOException;
  }

  private final JsonParser parser;

  JsonValues(JsonParser parser) {
    this.parser = parser;
  }

  JsonParser parser() {
    return parser;
  }

  boolean at(JsonToken token) {
    return parser.currentToken() == token;
  }

  /** Enters an object, and moves as {@link #nextKey} does. */
  @Nullable String firstKey() throws IOException {
    expect(JsonToken.START_OBJECT, "an object");
    return nextKey();
  }

  /** Moves to the next key's value and returns the key, or null at the object's end. */
  @Nullable String nextKey() throws IOException {
    String key = parser.nextFieldName();
    if (key != null) {
      parser.nextToken();
    }
    return key;
  }

  void enterArray() throws IOException {
    expect(JsonToken.START_ARRAY, "an array");
  }

  boolean nextElement() throws IOException {
    return parser.nextToken() != JsonToken.END_ARRAY;
  }

  <T> List<T> list(Element<T> element) throws IOException {
    enterArray();
    List<T> elements = new ArrayList<>();
    while (nextElement()) {
      elements.add(element.read());
    }
    return List.copyOf(elements);
  }

  Map<String, String> stringsByKey() throws IOException {
    Map<String, String> strings = new TreeMap<>();
    for (String key = firstKey(); key != null; key = nextKey()) {
      strings.put(key, string());
    }
    return strings;
  }

  String string() throws IOException {
    expect(JsonToken.VALUE_STRING, "a string");
    return parser.getText();
  }

  byte[] base64() throws IOException {
    try {
      return Base64.getDecoder().decode(string());
    } catch (IllegalArgumentException malformed) {
      throw mismatch("expected base64");
    }
  }

  long integer() throws IOException {
    expect(JsonToken.VALUE_NUMBER_INT, "an integer");
    return parser.getLongValue();
  }

  int smallInteger() throws IOException {
    expect(JsonToken.VALUE_NUMBER_INT, "an integer");
    return parser.getIntValue();
  }

  boolean flag() throws IOException {
    if (!at(JsonToken.VALUE_TRUE)) {
      expect(JsonToken.VALUE_FALSE, "true or false");
    }
    return at(JsonToken.VALUE_TRUE);
  }

  <E extends Enum<E>> E constant(Class<E> type) throws IOException {
    String spelling = string();
    for (E constant : type.getEnumConstants()) {
      if (Spelling.of(constant).equals(spelling)) {
        return constant;
      }
    }
    throw mismatch("an unknown " + parser.currentName());
  }

  /** Passes over a key that a later release added without changing the version. */
  void skip() throws IOException {
    parser.skipChildren();
  }

  <T> T required(@Nullable T value, String key) throws Mismatch {
    if (value == null) {
      throw mismatch("\"" + key + "\" is missing");
    }
    return value;
  }

  Mismatch mismatch(String problem) {
    return new Mismatch(problem + " at " + position());
  }

  String position() {
    return "line "
        + parser.currentLocation().getLineNr()
        + ", column "
        + parser.currentLocation().getColumnNr();
  }

  private void expect(JsonToken token, String description) throws Mismatch {
    if (!at(token)) {
      throw mismatch("expected " + description);
    }
  }
}
