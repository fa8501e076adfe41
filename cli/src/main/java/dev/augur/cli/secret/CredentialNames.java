package dev.augur.cli.secret;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** What the name of a column, a table, a setting or a form's field says about its values. */
final class CredentialNames {
  private static final Pattern WORD_BREAK = Pattern.compile("[^A-Za-z]+|(?<=[a-z])(?=[A-Z])");

  /** Matched against the name's words, each between spaces. */
  private static final Pattern CREDENTIAL =
      Pattern.compile(
          "passw|passphrase|passcode|passhash|secret(?!ar)|token(?!i[sz])|credential|bearer"
              + "| (pass|pwd?|pwhash|salt|nonce|jwt|[th]?otp|pin|csrf|xsrf|sid|cookie|authorization|cvv|cvc) "
              + "|sess(ion)? ?(id|key|data|hash|value)| session $"
              + "|(api|access|private|auth|activation|app|application|consumer|encryption|signing|license|reset"
              + "|recovery|logged in|master|security|hmac) ?key"
              + "|(auth|authorization|access|activation|reset|recovery|backup|verification|confirmation"
              + "|login|security|mfa|fa) ?(code|digest|hash)| remember (me|digest) |authentication string");

  /** A name that ends so tells about a credential, and holds none. */
  private static final Set<String> ABOUT =
      words(
          "at on date time timestamp expires expiry expiration expired lifetime ttl timeout count"
              + " attempts type kind name length version used left limit total balance status state"
              + " enabled required changed updated created valid until url uri endpoint policy"
              + " algorithm rules");

  private static final Set<String> NAMES =
      words("name key k setting option var variable param parameter property attribute field path");
  private static final Set<String> VALUES = words("value val v data text payload");
  private static final Set<String> KEYS = words("id key hash digest code series bytes");
  private static final Pattern CREDENTIAL_TABLE =
      Pattern.compile(
          "session|token|secret(?!ar)|credential|password|api ?key|auth code|persistent login");

  private CredentialNames() {}

  private static Set<String> words(String text) {
    return Set.of(text.split(" "));
  }

  /** What a column holds. */
  enum Role {
    CREDENTIAL,
    /** Such as {@code meta_key}, which says what the row's value is. */
    NAME,
    VALUE,
    OTHER
  }

  static Role role(String name) {
    List<String> words = split(name);
    String last = words.isEmpty() ? "" : words.get(words.size() - 1);
    if (!ABOUT.contains(last) && CREDENTIAL.matcher(spaced(words)).find()) {
      return Role.CREDENTIAL;
    }
    if (NAMES.contains(last)) {
      return Role.NAME;
    }
    return VALUES.contains(last) || words.contains("value") ? Role.VALUE : Role.OTHER;
  }

  /** Whether it is a column such as {@code sessions.id} or {@code tokens.value}. */
  static boolean isCredentialOfTable(String table, String column) {
    List<String> words = split(column);
    String last = words.isEmpty() ? "" : words.get(words.size() - 1);
    boolean isOwnKey = KEYS.contains(last) && (words.size() == 1 || !last.equals("id"));
    return (isOwnKey || VALUES.contains(last))
        && CREDENTIAL_TABLE.matcher(spaced(split(table))).find();
  }

  /** Whether a number in it is an amount, as in {@code prompt_tokens}, or another row's key. */
  static boolean countsOrRefers(String name) {
    List<String> words = split(name);
    return words.contains("tokens") || (words.contains("id") && !words.contains("session"));
  }

  private static List<String> split(String name) {
    return WORD_BREAK
        .splitAsStream(name)
        .filter(word -> !word.isEmpty())
        .map(word -> word.toLowerCase(Locale.ROOT))
        .toList();
  }

  private static String spaced(List<String> words) {
    return " " + String.join(" ", words) + " ";
  }
}
