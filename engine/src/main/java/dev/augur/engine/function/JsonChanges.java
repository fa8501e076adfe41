package dev.augur.engine.function;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.Json;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions that give a changed copy of a JSON document. */
final class JsonChanges {
  private JsonChanges() {}

  /** One change, which takes the arguments from {@code index} on. Null makes the result NULL. */
  private interface Change {
    @Nullable Json apply(Json document, Arguments given, int index);
  }

  static @Nullable ScalarFunction resolve(Signature call) {
    return switch (call.name()) {
      case "JSON_SET" ->
          changing(call, 2, (document, given, index) -> set(document, given, index, true, true));
      case "JSON_INSERT" ->
          changing(call, 2, (document, given, index) -> set(document, given, index, true, false));
      case "JSON_REPLACE" ->
          changing(call, 2, (document, given, index) -> set(document, given, index, false, true));
      case "JSON_ARRAY_APPEND" -> changing(call, 2, JsonChanges::append);
      case "JSON_ARRAY_INSERT" -> changing(call, 2, JsonChanges::insert);
      case "JSON_MERGE", "JSON_MERGE_PRESERVE" ->
          changing(
              call,
              1,
              (document, given, index) ->
                  preserve(document, requireNonNull(JsonFunctions.document(given, index))));
      case "JSON_REMOVE" -> changing(call, 1, JsonChanges::remove);
      case "JSON_MERGE_PATCH" -> changing(call, 1, JsonChanges::patch);
      default -> JsonSurveys.resolve(call);
    };
  }

  private static ScalarFunction changing(Signature call, int width, Change change) {
    if (call.count() <= width || (call.count() - 1) % width != 0) {
      throw new NotModelled(call.name() + " with " + call.count() + " arguments");
    }
    return call.acceptingNull(
        JsonFunctions.type(call),
        given -> {
          if (call.name().equals("JSON_MERGE_PATCH")
              && IntStream.range(0, given.count() - 1).anyMatch(given::isNull)) {
            throw new NotModelled("JSON_MERGE_PATCH of NULL");
          }
          Json document = JsonFunctions.document(given, 0);
          for (int index = 1; index < given.count() && document != null; index += width) {
            document = given.isNull(index) ? null : change.apply(document, given, index);
          }
          return document == null ? Value.NULL : Value.of(document.write());
        });
  }

  private static Json set(
      Json document, Arguments given, int index, boolean inserts, boolean replaces) {
    JsonPath path = JsonPath.parse(given.text(index));
    return (path.find(document) == null ? inserts : replaces)
        ? put(document, path, JsonFunctions.argument(given, index + 1))
        : document;
  }

  private static Json put(Json document, JsonPath path, Json value) {
    if (path.steps().isEmpty()) {
      return value;
    }
    Json parent = path.parent().find(document);
    JsonPath.Step step = path.last();
    if (parent instanceof Json.Members object && step instanceof JsonPath.Member member) {
      object.members().put(member.key(), value);
    } else if (parent != null && step instanceof JsonPath.Element element) {
      if (!(parent instanceof Json.Elements array)) {
        return put(document, path.parent(), place(element, 1) == 0 ? value : pair(parent, value));
      }
      int at = place(element, array.elements().size());
      if (at < array.elements().size()) {
        array.elements().set(at, value);
      } else {
        array.elements().add(value);
      }
    }
    return document;
  }

  private static int place(JsonPath.Element element, int size) {
    if (element.among(size) < 0) {
      throw new NotModelled("a change before the start of a JSON array");
    }
    return Math.min(element.among(size), size);
  }

  private static Json insert(Json document, Arguments given, int index) {
    JsonPath path = JsonPath.parse(given.text(index));
    if (path.steps().isEmpty() || !(path.last() instanceof JsonPath.Element element)) {
      throw new NotModelled("JSON_ARRAY_INSERT at what is no position");
    }
    if (path.parent().find(document) instanceof Json.Elements array) {
      array
          .elements()
          .add(place(element, array.elements().size()), JsonFunctions.argument(given, index + 1));
    }
    return document;
  }

  /** Objects are merged key by key, and anything else is joined as arrays. */
  private static Json preserve(Json first, Json second) {
    if (first instanceof Json.Members object && second instanceof Json.Members other) {
      other
          .members()
          .forEach((key, value) -> object.members().merge(key, value, JsonChanges::preserve));
      return object;
    }
    List<Json> both = new ArrayList<>();
    Stream.of(first, second)
        .forEach(
            part ->
                both.addAll(
                    part instanceof Json.Elements array ? array.elements() : List.of(part)));
    return new Json.Elements(both);
  }

  private static Json pair(Json first, Json second) {
    return new Json.Elements(new ArrayList<>(List.of(first, second)));
  }

  private static @Nullable Json append(Json document, Arguments given, int index) {
    JsonPath path = JsonPath.parse(given.text(index));
    Json found = path.find(document);
    Json value = JsonFunctions.argument(given, index + 1);
    if (found instanceof Json.Elements array) {
      array.elements().add(value);
      return document;
    }
    return found != null
        ? put(document, path, pair(found, value))
        : given.dialect().isMariaDb() ? null : document;
  }

  private static Json remove(Json document, Arguments given, int index) {
    JsonPath path = JsonPath.parse(given.text(index));
    if (path.steps().isEmpty()) {
      throw new NotModelled("JSON_REMOVE of the whole document");
    }
    Json parent = path.find(document) == null ? null : path.parent().find(document);
    if (parent instanceof Json.Members object && path.last() instanceof JsonPath.Member member) {
      object.members().remove(member.key());
    } else if (parent instanceof Json.Elements array
        && path.last() instanceof JsonPath.Element element) {
      array.elements().remove(element.among(array.elements().size()));
    }
    return document;
  }

  private static @Nullable Json patch(Json document, Arguments given, int index) {
    Json patch = JsonFunctions.document(given, index);
    return patch == null ? null : merge(document, patch, given.dialect());
  }

  private static Json merge(@Nullable Json target, Json patch, Dialect dialect) {
    if (!(patch instanceof Json.Members changes)) {
      return patch;
    }
    Json.Members object = target instanceof Json.Members present ? present : Json.object(dialect);
    changes
        .members()
        .forEach(
            (key, change) -> {
              if (change.type() == Json.Type.NULL) {
                object.members().remove(key);
              } else {
                object.members().put(key, merge(object.members().get(key), change, dialect));
              }
            });
    return object;
  }
}
