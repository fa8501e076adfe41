package dev.augur.engine.function;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.Json;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions that look through a whole JSON document, or write it in another way. */
final class JsonSurveys {
  private static final Pattern PLAIN_KEY = Pattern.compile("[\\p{L}_$][\\p{L}\\d_$]*");

  private JsonSurveys() {}

  static @Nullable ScalarFunction resolve(Signature call) {
    SqlType text = JsonFunctions.type(call);
    return switch (call.name()) {
      case "JSON_DEPTH" ->
          JsonFunctions.reading(
              call.takes(1), SqlType.BIGINT, (document, given) -> Value.of(depth(document)));
      case "JSON_EQUALS" ->
          JsonFunctions.reading(
              call.takes(2),
              SqlType.BOOLEAN,
              (document, given) ->
                  Value.of(
                      document
                          .key()
                          .equals(requireNonNull(JsonFunctions.document(given, 1)).key())));
      case "JSON_MEMBER_OF" ->
          JsonFunctions.reading(call.takes(2), SqlType.BOOLEAN, JsonSurveys::hasMember);
      case "JSON_LOOSE" ->
          JsonFunctions.reading(
              call.takes(1), text, (document, given) -> Value.of(document.write()));
      case "JSON_COMPACT" ->
          JsonFunctions.reading(
              call.takes(1), text, (document, given) -> Value.of(document.write("")));
      case "JSON_QUERY" -> JsonFunctions.reading(call.takes(2), text, JsonSurveys::query);
      case "JSON_SEARCH" -> search(call.takes(3, Signature.MANY));
      default -> null;
    };
  }

  private static long depth(Json node) {
    return 1 + node.children().stream().mapToLong(JsonSurveys::depth).max().orElse(0);
  }

  private static Value hasMember(Json document, Arguments given) {
    Object sought = JsonFunctions.argument(given, 1).key();
    return Value.of(
        document instanceof Json.Elements array
            ? array.elements().stream().map(Json::key).anyMatch(sought::equals)
            : sought.equals(document.key()));
  }

  /** MariaDB gives the part as it is spaced in the document. */
  private static Value query(Json document, Arguments given) {
    Json found = JsonPath.parse(given.text(1)).find(document);
    if (found == null || found instanceof Json.Scalar) {
      return Value.NULL;
    }
    return Stream.of(" ", "")
        .filter(space -> document.write(space).equals(given.text(0)))
        .map(space -> Value.of(found.write(space)))
        .findFirst()
        .orElseThrow(() -> new NotModelled("JSON_QUERY of a document with uneven spaces"));
  }

  private static ScalarFunction search(Signature call) {
    SqlType text =
        call.dialect().isMariaDb() ? call.textOf(0, 1) : SqlType.text(SqlType.JSON.collation());
    Like like = Like.of(text, call.type(2), call.dialect());
    return call.acceptingNull(
        JsonFunctions.type(call),
        given ->
            IntStream.range(0, given.count()).anyMatch(index -> index != 3 && given.isNull(index))
                ? Value.NULL
                : search(given, like));
  }

  private static Value search(Arguments given, Like like) {
    Json document = requireNonNull(JsonFunctions.document(given, 0));
    int escape =
        given.count() < 4 || given.isNull(3) || given.text(3).isEmpty()
            ? '\\'
            : given.text(3).codePointAt(0);
    Set<Json> searched = Collections.newSetFromMap(new IdentityHashMap<>());
    for (int index = 4; index < Math.max(5, given.count()); index++) {
      searched.addAll(
          JsonPath.parse((index < given.count() ? given.text(index) : "$") + "**")
              .findAll(document));
    }
    List<Json> paths = new ArrayList<>();
    visit(
        document,
        "$",
        given.dialect(),
        (node, path) -> {
          if (node instanceof Json.Scalar string
              && node.type() == Json.Type.STRING
              && searched.contains(node)
              && like.matches(Value.of(string.text()), given.value(2), escape)) {
            paths.add(Json.string(path, given.dialect()));
          }
        });
    boolean one = paths.size() == 1 || given.text(1).equalsIgnoreCase("one");
    return paths.isEmpty()
        ? Value.NULL
        : Value.of((one ? paths.get(0) : new Json.Elements(paths)).write());
  }

  private static void visit(
      Json node, String path, Dialect dialect, BiConsumer<Json, String> visitor) {
    visitor.accept(node, path);
    if (node instanceof Json.Members object) {
      object
          .members()
          .forEach(
              (key, member) -> {
                boolean bare = dialect.isMariaDb() || PLAIN_KEY.matcher(key).matches();
                visit(
                    member,
                    path + "." + (bare ? key : Json.string(key, dialect).write()),
                    dialect,
                    visitor);
              });
    } else if (node instanceof Json.Elements array) {
      for (int at = 0; at < array.elements().size(); at++) {
        visit(array.elements().get(at), path + "[" + at + "]", dialect, visitor);
      }
    }
  }

  /** MariaDB keeps repeated keys, and writes no space after a colon here. */
  static Aggregate objectAggregate(Signature call) {
    Dialect dialect = call.dialect();
    return new Aggregate(
        JsonFunctions.type(call),
        () ->
            new Aggregate.Accumulator() {
              private final Json.Members object = Json.object(dialect);
              private final StringJoiner written = new StringJoiner(", ", "{", "}");

              @Override
              public void add(Value... arguments) {
                if (arguments[0].isNull()) {
                  throw new NotModelled("JSON_OBJECTAGG of a key that is NULL");
                }
                String key = call.type(0).text(arguments[0]);
                Json value = Json.of(arguments[1], call.type(1), dialect);
                object.members().put(key, value);
                written.add(Json.string(key, dialect).write() + ":" + value.write());
              }

              @Override
              public Value result() {
                return object.members().isEmpty()
                    ? Value.NULL
                    : Value.of(dialect.isMariaDb() ? written.toString() : object.write());
              }
            });
  }
}
