package dev.augur.proxy.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Names a request by its route: {@code POST /orders/17?token=x} is {@code POST /orders/{id}}.
 * Reports show the name, so it keeps only what reads as words.
 */
public final class RouteName {
  /** The parameters by which applications with one entry script choose the code to run. */
  private static final List<String> ROUTING_KEYS =
      List.of("rest_route", "route", "controller", "action", "wc-ajax", "_method");

  private static final int LONGEST_NAME = 200;
  private static final int LONGEST_SEGMENT = 48;
  private static final Pattern ORIGIN = Pattern.compile("^[a-zA-Z]+://[^/?]*");
  private static final Pattern EXTENSION = Pattern.compile("\\.[a-z]{2,5}$");

  /** Lower case, camel case or a short capital word; a version such as v2 or oauth2 may end it. */
  private static final Pattern WORD =
      Pattern.compile("[A-Z]?[a-z]{1,19}([A-Z][a-z]{2,19})*+\\d?|[A-Z]{1,7}|");

  private static final Pattern HEXADECIMAL = Pattern.compile("[a-f]{8,}\\d?");

  private RouteName() {}

  public static String of(String method, String target) {
    String local = ORIGIN.matcher(target).replaceFirst("");
    String path = local.split("[?#]", 2)[0];
    String name = method + " " + (path.isEmpty() ? "/" : template(path)) + routingQuery(local);
    return name.length() > LONGEST_NAME ? name.substring(0, LONGEST_NAME) : name;
  }

  private static String routingQuery(String target) {
    Map<String, List<String>> parameters;
    try {
      parameters = new QueryStringDecoder(target, UTF_8).parameters();
    } catch (IllegalArgumentException badEscape) {
      return "";
    }
    StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
    for (String key : ROUTING_KEYS) {
      List<String> values = parameters.get(key);
      if (values != null) {
        query.add(key + "=" + template(values.get(0)));
      }
    }
    return query.toString();
  }

  private static String template(String path) {
    return Arrays.stream(path.split("/", -1))
        .map(segment -> segment(segment.split(";", 2)[0]))
        .collect(Collectors.joining("/"));
  }

  private static String segment(String text) {
    if (text.length() <= LONGEST_SEGMENT
        && Arrays.stream(text.split("[-_.]", -1)).allMatch(RouteName::isWord)) {
      return text;
    }
    Matcher extension = EXTENSION.matcher(text);
    boolean address = text.contains("@") || text.contains("%40");
    return "{id}" + (!address && extension.find() ? extension.group() : "");
  }

  private static boolean isWord(String text) {
    return WORD.matcher(text).matches() && !HEXADECIMAL.matcher(text).matches();
  }
}
