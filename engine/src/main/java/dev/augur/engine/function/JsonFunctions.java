package dev.augur.engine.function;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.value.Coercibility;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.Json;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.SqlError;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;
import dev.augur.trace.ErrorCodes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The functions that build and read JSON. */
final class JsonFunctions {
  private JsonFunctions() {}

  static @Nullable ScalarFunction resolve(Signature call) {
    if (!call.name().startsWith("JSON_") && !call.name().startsWith("->")) {
      return null;
    }
    boolean mariaDb = call.dialect().isMariaDb();
    SqlType text = SqlType.text(SqlType.JSON.collation());
    SqlType unquoted =
        call.dialect().isMariaDbFrom(Casts.FIRST_MARIADB_WITH_WEAK_CASTS)
            ? text.withCollation(text.collation(), Coercibility.CAST)
            : text;
    return switch (call.name()) {
      case "JSON_VALID" ->
          call.takes(1)
              .returning(
                  SqlType.BOOLEAN,
                  given ->
                      Value.of(
                          (mariaDb || given.type(0).isString())
                              && Json.parse(given.text(0), call.dialect()) != null));
      case "JSON_EXTRACT", "->" ->
          reading(
              call.takes(2, Signature.MANY),
              mariaDb ? type(call).withLabels(SqlType.EXTRACTED_JSON) : SqlType.JSON,
              JsonFunctions::extract);
      case "->>" ->
          reading(
              call.takes(2),
              text,
              (document, given) -> unquote(extract(document, given), call.dialect()));
      case "JSON_UNQUOTE" ->
          call.takes(1)
              .returning(unquoted, given -> unquote(Value.of(given.text(0)), call.dialect()));
      case "JSON_QUOTE" ->
          call.takes(1)
              .returning(
                  text, given -> Value.of(Json.string(given.text(0), call.dialect()).write()));
      case "JSON_VALUE" ->
          at(
              call.takes(2),
              mariaDb ? call.textOf(0, 1) : text,
              (found, given) -> scalar(found, mariaDb));
      case "JSON_TYPE" -> at(call.takes(1), text, (found, given) -> Value.of(typeName(found)));
      case "JSON_LENGTH" ->
          at(
              call.takes(1, 2),
              SqlType.BIGINT,
              (found, given) ->
                  Value.of(found instanceof Json.Scalar ? 1 : found.children().size()));
      case "JSON_KEYS" ->
          at(
              call.takes(1, 2),
              type(call),
              (found, given) ->
                  found instanceof Json.Members object
                      ? array(
                          object.members().keySet().stream()
                              .map(key -> Json.string(key, call.dialect()))
                              .toList())
                      : Value.NULL);
      case "JSON_CONTAINS" -> reading(call.takes(2, 3), SqlType.BOOLEAN, JsonFunctions::contains);
      case "JSON_OVERLAPS" -> reading(call.takes(2), SqlType.BOOLEAN, JsonFunctions::overlaps);
      case "JSON_EXISTS" ->
          reading(
              call.takes(2),
              SqlType.BOOLEAN,
              (document, given) ->
                  Value.of(!JsonPath.parse(given.text(1)).findAll(document).isEmpty()));
      case "JSON_CONTAINS_PATH" ->
          reading(call.takes(3, Signature.MANY), SqlType.BOOLEAN, JsonFunctions::containsPath);
      case "JSON_ARRAY" ->
          call.acceptingNull(
              type(call),
              given ->
                  array(
                      IntStream.range(0, given.count())
                          .mapToObj(index -> argument(given, index))
                          .toList()));
      case "JSON_OBJECT" -> call.acceptingNull(type(call), JsonFunctions::object);
      default -> JsonChanges.resolve(call);
    };
  }

  /** The type of a function that gives a document. */
  static SqlType type(Signature call) {
    SqlType text = CommonType.text(call.types().stream().limit(1).toList(), call.dialect());
    return call.dialect().isMariaDb() ? text.withLabels(SqlType.JSON_TEXT) : SqlType.JSON;
  }

  static Json argument(Arguments given, int index) {
    return Json.of(given.value(index), given.type(index), given.dialect());
  }

  /** The argument as a document. Null stands for NULL. */
  static @Nullable Json document(Arguments given, int index) {
    Json document = given.isNull(index) ? null : Json.parse(given.text(index), given.dialect());
    if (document == null && !given.isNull(index)) {
      if (!given.dialect().isMariaDb() && !given.function().equals("JSON_VALUE")) {
        throw new SqlError(ErrorCodes.INVALID_JSON_ARGUMENT, "Invalid JSON text in an argument");
      }
      // MariaDB reads only as far as it must, so its answer depends on where the mistake is.
      throw new NotModelled("a JSON function of text that is no JSON");
    }
    return document;
  }

  static ScalarFunction reading(
      Signature call, SqlType type, BiFunction<Json, Arguments, Value> body) {
    return call.returning(
        type,
        given -> {
          Json document = document(given, 0);
          return document == null ? Value.NULL : body.apply(document, given);
        });
  }

  /** A function of the document, or of its part at the path that is the second argument. */
  private static ScalarFunction at(
      Signature call, SqlType type, BiFunction<Json, Arguments, Value> body) {
    return reading(
        call,
        type,
        (document, given) -> {
          Json found = given.count() == 1 ? document : JsonPath.parse(given.text(1)).find(document);
          return found == null ? Value.NULL : body.apply(found, given);
        });
  }

  private static Value array(List<Json> elements) {
    return Value.of(new Json.Elements(elements).write());
  }

  private static Value object(Arguments given) {
    Json.Members object = Json.object(given.dialect());
    for (int index = 0; index < given.count(); index += 2) {
      if (index + 1 == given.count()
          || given.isNull(index)
          || object.members().put(given.text(index), argument(given, index + 1)) != null) {
        throw new NotModelled("JSON_OBJECT with a key that is missing or repeated");
      }
    }
    return Value.of(object.write());
  }

  private static Value extract(Json document, Arguments given) {
    List<Json> found = new ArrayList<>();
    boolean several = given.count() > 2;
    for (int index = 1; index < given.count(); index++) {
      JsonPath path = JsonPath.parse(given.text(index));
      several |= path.hasWildcard();
      found.addAll(path.findAll(document));
    }
    return found.isEmpty() ? Value.NULL : several ? array(found) : Value.of(found.get(0).write());
  }

  static Value unquote(Value text, Dialect dialect) {
    boolean quoted = !text.isNull() && text.text().startsWith("\"");
    return quoted && Json.parse(text.text(), dialect) instanceof Json.Scalar string
        ? Value.of(string.text())
        : text;
  }

  private static Value scalar(Json found, boolean mariaDb) {
    if (found instanceof Json.Scalar scalar && found.type() != Json.Type.NULL) {
      return mariaDb && found.type() == Json.Type.BOOLEAN
          ? Value.of(scalar.text().equals("true") ? "1" : "0")
          : Value.of(scalar.text());
    }
    return mariaDb || found.type() == Json.Type.NULL ? Value.NULL : Value.of(found.write());
  }

  private static String typeName(Json found) {
    if (found.type() != Json.Type.NUMBER) {
      return found.type().name();
    }
    return found
            .write()
            .chars()
            .allMatch(character -> character == '-' || Character.isDigit(character))
        ? "INTEGER"
        : "DOUBLE";
  }

  private static Value contains(Json document, Arguments given) {
    Json candidate = document(given, 1);
    Json target = given.count() == 2 ? document : JsonPath.parse(given.text(2)).find(document);
    return candidate == null || target == null ? Value.NULL : Value.of(contains(target, candidate));
  }

  private static boolean contains(Json target, Json candidate) {
    if (target instanceof Json.Elements array) {
      List<Json> wanted =
          candidate instanceof Json.Elements several ? several.elements() : List.of(candidate);
      return wanted.stream()
          .allMatch(one -> array.elements().stream().anyMatch(element -> contains(element, one)));
    }
    if (target instanceof Json.Members object && candidate instanceof Json.Members wanted) {
      return wanted.members().entrySet().stream()
          .allMatch(
              member -> {
                Json present = object.members().get(member.getKey());
                return present != null && contains(present, member.getValue());
              });
    }
    return Json.compare(target, candidate) == 0;
  }

  private static Value overlaps(Json document, Arguments given) {
    Json other = requireNonNull(document(given, 1));
    boolean objects = document instanceof Json.Members && other instanceof Json.Members;
    return Value.of(!Collections.disjoint(parts(document, objects), parts(other, objects)));
  }

  /** What two documents may share: the members of objects, or else the elements of arrays. */
  private static Collection<?> parts(Json document, boolean objects) {
    if (objects) {
      return ((Map<?, ?>) document.key()).entrySet();
    }
    return document instanceof Json.Elements ? (List<?>) document.key() : List.of(document.key());
  }

  private static Value containsPath(Json document, Arguments given) {
    long found =
        IntStream.range(2, given.count())
            .filter(index -> !JsonPath.parse(given.text(index)).findAll(document).isEmpty())
            .count();
    return switch (given.text(1).toLowerCase(Locale.ROOT)) {
      case "one" -> Value.of(found > 0);
      case "all" -> Value.of(found == given.count() - 2);
      default -> throw new NotModelled("JSON_CONTAINS_PATH without 'one' or 'all'");
    };
  }

  /** MySQL's CAST to JSON, which parses a string. */
  static ScalarFunction cast(Signature call) {
    return call.returning(
        SqlType.JSON,
        given ->
            Value.of(
                (call.type(0).isString() ? requireNonNull(document(given, 0)) : argument(given, 0))
                    .write()));
  }
}
