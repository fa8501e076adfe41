package dev.augur.engine.value;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.augur.trace.text.Reals;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Parses JSON. MySQL keeps only a document's meaning, and MariaDB also how scalars were spelled.
 */
record JsonReader(JsonParser parser, String text, Dialect dialect) {
  private static final JsonFactory FACTORY = new JsonFactory();

  static @Nullable Json read(String text, Dialect dialect) {
    try (JsonParser parser = FACTORY.createParser(text.toCharArray())) {
      Json document =
          parser.nextToken() == null ? null : new JsonReader(parser, text, dialect).value(1);
      return parser.nextToken() == null ? document : null;
    } catch (IOException invalid) {
      return null;
    }
  }

  private Json value(int depth) throws IOException {
    JsonToken token = parser.currentToken();
    if (token.isScalarValue()) {
      return scalar(token);
    }
    if (depth > (dialect.isMariaDb() ? 31 : 100)) {
      throw new NotModelled("JSON that is nested deeper than the server allows");
    }
    if (token == JsonToken.START_ARRAY) {
      List<Json> elements = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        elements.add(value(depth + 1));
      }
      return new Json.Elements(elements);
    }
    Json.Members object = Json.object(dialect);
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      String key = parser.currentName();
      parser.nextToken();
      if (object.members().put(key, value(depth + 1)) != null && dialect.isMariaDb()) {
        throw new NotModelled("a JSON object that has a key twice");
      }
    }
    return object;
  }

  private Json scalar(JsonToken token) throws IOException {
    String content = parser.getText();
    if (token == JsonToken.VALUE_STRING) {
      int start = (int) parser.currentTokenLocation().getCharOffset();
      return dialect.isMariaDb()
          ? new Json.Scalar(
              Json.Type.STRING,
              content,
              text.substring(start, (int) parser.currentLocation().getCharOffset()))
          : Json.string(content, dialect);
    }
    if (!token.isNumeric()) {
      return token.isBoolean()
          ? new Json.Scalar(Json.Type.BOOLEAN, content, content)
          : Json.Scalar.NULL;
    }
    boolean whole =
        token == JsonToken.VALUE_NUMBER_INT
            && parser.getBigIntegerValue().bitLength() <= (content.startsWith("-") ? 63 : 64);
    String number =
        dialect.isMariaDb() || whole ? content : spell(Numbers.leading(content).doubleValue());
    return new Json.Scalar(Json.Type.NUMBER, number, number);
  }

  /** A scalar where a number is wanted. */
  static Value number(String document) {
    return switch (document) {
      case "true" -> Value.TRUE;
      case "false" -> Value.FALSE;
      default ->
          Numbers.isNumber(document)
              ? Value.number(document)
              : Value.of(document.replace("\"", ""));
    };
  }

  /** A document that MySQL has stored. */
  static Json stored(Value value) {
    Json document = read(value.text(), Dialect.MYSQL);
    if (document == null) {
      throw new NotModelled("a JSON value that is not valid");
    }
    return document;
  }

  /** A DOUBLE as MySQL writes it in JSON, where it never looks like an integer. */
  static String spell(double number) {
    String digits = Reals.ofDouble(number);
    return digits.contains(".") || digits.contains("e") ? digits : digits + ".0";
  }
}
