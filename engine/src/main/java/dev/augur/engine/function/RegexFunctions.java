package dev.augur.engine.function;

import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Regular expressions, as far as Java, MySQL's ICU and MariaDB's PCRE read them alike. */
final class RegexFunctions {
  private static final Map<String, String> CLASSES =
      Map.ofEntries(
          Map.entry("alnum", "Alnum"),
          Map.entry("alpha", "Alpha"),
          Map.entry("blank", "Blank"),
          Map.entry("cntrl", "Cntrl"),
          Map.entry("digit", "Digit"),
          Map.entry("graph", "Graph"),
          Map.entry("lower", "Lower"),
          Map.entry("print", "Print"),
          Map.entry("space", "Space"),
          Map.entry("upper", "Upper"),
          Map.entry("xdigit", "XDigit"));

  /** How many characters one match may read before it is given up. */
  private static final int MAX_READS = 10_000_000;

  private final Signature call;
  private final SqlType type;
  private volatile @Nullable Compiled last;

  private record Compiled(String source, String options, Pattern pattern) {}

  private RegexFunctions(Signature call) {
    this.call = call;
    type = CommonType.forComparison(call.types().subList(0, 2), call.dialect());
  }

  static @Nullable ScalarFunction resolve(Signature call) {
    return switch (call.name()) {
      case "REGEXP", "RLIKE", "REGEXP_LIKE" ->
          new RegexFunctions(call.takes(2, 3))
              .function(SqlType.BOOLEAN, (matcher, given) -> Value.of(matcher.find()));
      case "REGEXP_INSTR" -> new RegexFunctions(call.takes(2)).position();
      case "REGEXP_SUBSTR" -> new RegexFunctions(call.takes(2)).substring();
      case "REGEXP_REPLACE" -> new RegexFunctions(call.takes(3)).replace();
      default -> null;
    };
  }

  private ScalarFunction position() {
    return function(
        SqlType.BIGINT,
        (matcher, given) ->
            Value.of(
                matcher.find() ? given.units(0, type).codePointCount(0, matcher.start()) + 1L : 0));
  }

  private ScalarFunction substring() {
    Value none = call.dialect().isMariaDb() ? Arguments.ofUnits("", type) : Value.NULL;
    return function(
        type, (matcher, given) -> matcher.find() ? Arguments.ofUnits(matcher.group(), type) : none);
  }

  private ScalarFunction replace() {
    return function(
        type,
        (matcher, given) -> {
          String replacement = given.units(2, type);
          String java =
              call.dialect().isMariaDb()
                  ? replacement.replace("$", "\\$").replaceAll("\\\\(\\d)", "\\$$1")
                  : replacement;
          StringBuilder replaced = new StringBuilder();
          while (matcher.find()) {
            if (matcher.start() == matcher.end()) {
              throw new NotModelled("REGEXP_REPLACE with a pattern that matches nothing");
            }
            matcher.appendReplacement(replaced, java);
            StringLimit.checked(replaced.length());
          }
          return Arguments.ofUnits(matcher.appendTail(replaced).toString(), type);
        });
  }

  private ScalarFunction function(SqlType result, BiFunction<Matcher, Arguments, Value> body) {
    boolean hasOptions = call.count() == 3 && !call.name().equals("REGEXP_REPLACE");
    return call.returning(
        result,
        given -> {
          try {
            Pattern pattern = compile(given.units(1, type), hasOptions ? given.text(2) : "");
            return body.apply(pattern.matcher(new Metered(given.units(0, type))), given);
          } catch (IllegalArgumentException
              | IndexOutOfBoundsException
              | StackOverflowError unreadable) {
            throw new NotModelled("a regular expression that Java cannot read or run");
          }
        });
  }

  private Pattern compile(String source, String options) {
    Compiled known = last;
    if (known != null && known.source().equals(source) && known.options().equals(options)) {
      return known.pattern();
    }
    boolean ignoresCase =
        (options.contains("i") || options.contains("c"))
            ? options.lastIndexOf('i') > options.lastIndexOf('c')
            : !type.collation().isCaseSensitive();
    int flags =
        (type.collation().isBinary() ? 0 : Pattern.UNICODE_CHARACTER_CLASS)
            | (ignoresCase ? Pattern.CASE_INSENSITIVE : 0)
            | (options.contains("m") ? Pattern.MULTILINE : 0)
            | (options.contains("n") ? Pattern.DOTALL : 0)
            | (options.contains("u") || call.dialect().isMariaDb() ? Pattern.UNIX_LINES : 0);
    Pattern pattern = Pattern.compile(translate(source), flags);
    last = new Compiled(source, options, pattern);
    return pattern;
  }

  private String translate(String source) {
    String java = source;
    if (call.dialect().isMariaDb()) {
      java = java.replace("[[:<:]]", "\\b(?=\\w)").replace("[[:>:]]", "\\b(?<=\\w)");
    }
    for (Map.Entry<String, String> posix : CLASSES.entrySet()) {
      java = java.replace("[:" + posix.getKey() + ":]", "\\p{" + posix.getValue() + "}");
    }
    if (java.isEmpty() || java.contains("[:") || java.contains("[[") || java.contains("&&")) {
      throw new NotModelled("a regular expression that Java reads differently");
    }
    return java;
  }

  /** A subject that stops a match which backtracks without end. */
  private static final class Metered implements CharSequence {
    private final String text;
    private int reads;

    Metered(String text) {
      this.text = text;
    }

    @Override
    public char charAt(int index) {
      if (++reads > MAX_READS) {
        throw new NotModelled("a regular expression that takes too long");
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
