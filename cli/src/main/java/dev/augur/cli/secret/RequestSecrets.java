package dev.augur.cli.secret;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.augur.trace.Trace;
import dev.augur.trace.WebRequest;
import java.net.URLDecoder;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The credentials that HTTP requests carry, which the application may put in any column. */
public final class RequestSecrets {
  /** Shorter cookies are preferences, such as a language. */
  private static final Pattern COOKIE = Pattern.compile("=\"?([^;\"]{8,})");

  /** A signed cookie has the session's key as one of its parts. */
  private static final Pattern PART = Pattern.compile("[\\w-]{16,}");

  private static final Pattern ESCAPES = Pattern.compile("(%\\p{XDigit}{2})++");
  private static final Pattern FORM_PART =
      Pattern.compile(" name=\"([^\"\r\n]{1,100})\"\r\n\r\n([^\r]*+)");

  private RequestSecrets() {}

  public static List<String> of(Trace trace) {
    Set<String> secrets = new LinkedHashSet<>();
    SecretFinder fields = new SecretFinder();
    for (WebRequest request : trace.requests()) {
      request.headers().forEach(header -> header(header, secrets));
      String body = new String(request.body().bytes(), UTF_8);
      fields.members(request.target().replaceAll("(?i)%5[bd]", "."));
      fields.members(body.replaceAll("(?i)%5[bd]", "."));
      FORM_PART
          .matcher(body)
          .results()
          .forEach(part -> fields.members(part.group(1) + "='" + part.group(2) + "'"));
    }
    for (NamedValue field : fields.found()) {
      secrets.addAll(List.of(field.text(), decoded(field.text().replace('+', ' '))));
    }
    return List.copyOf(secrets);
  }

  private static void header(WebRequest.Header header, Set<String> secrets) {
    if (header.name().equalsIgnoreCase("Cookie")) {
      COOKIE.matcher(header.value()).results().forEach(cookie -> add(cookie.group(1), secrets));
    } else if (CredentialNames.role(header.name()) == CredentialNames.Role.CREDENTIAL) {
      // Without a scheme such as Bearer.
      add(header.value().substring(header.value().lastIndexOf(' ') + 1), secrets);
    }
  }

  private static void add(String value, Set<String> secrets) {
    if (value.length() > 3) {
      secrets.addAll(List.of(value, decoded(value)));
      PART.matcher(decoded(value)).results().forEach(part -> secrets.add(part.group()));
    }
  }

  private static String decoded(String text) {
    return ESCAPES
        .matcher(text)
        .replaceAll(run -> Matcher.quoteReplacement(URLDecoder.decode(run.group(), UTF_8)));
  }
}
