package dev.augur.proxy.steer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.augur.trace.text.Lexer;
import dev.augur.trace.text.Quoting;
import dev.augur.trace.text.Token;
import java.util.Collection;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Changes the names of databases, so that what was meant for a real one reaches its scratch copy.
 * Where a name may or may not be a database's, it is changed: that costs an error at worst.
 */
public final class Detour {
  private static final Set<String> SERVERS_OWN =
      Set.of("information_schema", "performance_schema", "mysql", "sys");

  private final Map<String, String> copies;
  private final Set<String> uncopied = new HashSet<>();
  private final String nowhere;
  private final Consumer<String> obstacles;

  /**
   * @param copies each scratch database's name, by the real one's
   * @param all the server's databases. Those without a copy can be read by name, and no more
   * @param nowhere the name of a database that does not exist
   */
  public Detour(
      Map<String, String> copies,
      Collection<String> all,
      String nowhere,
      Consumer<String> obstacles) {
    this.copies = Map.copyOf(copies);
    this.nowhere = nowhere;
    this.obstacles = obstacles;
    all.stream()
        .filter(name -> !copies.containsValue(name))
        .forEach(name -> uncopied.add(lower(name)));
    copies.keySet().forEach(name -> uncopied.remove(lower(name)));
  }

  /** The default database for a client that asks for this one. */
  public String database(String name) {
    boolean stays =
        name.isEmpty() || copies.containsValue(name) || SERVERS_OWN.contains(lower(name));
    return stays ? name : standIn(name);
  }

  private String standIn(String name) {
    String copy = copy(name);
    if (copy == null) {
      obstacles.accept(
          "the application also uses the database %s, which was not recorded; record with --database %s too"
              .formatted(name, name));
      return nowhere;
    }
    return copy;
  }

  /** The statements with their databases changed, or one that fails if that cannot be done. */
  public String sql(String sql, boolean backslashEscapes) {
    return sql(sql, backslashEscapes, UnaryOperator.identity());
  }

  /** The same for a statement in any character set. Only names are read, as UTF-8. */
  byte[] sql(byte[] sql, boolean backslashEscapes) {
    return sql(
            new String(sql, ISO_8859_1),
            backslashEscapes,
            name -> new String(name.getBytes(ISO_8859_1), UTF_8))
        .getBytes(ISO_8859_1);
  }

  private String sql(String sql, boolean backslashEscapes, UnaryOperator<String> decoding) {
    Qualifiers statement = new Qualifiers(Lexer.code(sql, backslashEscapes));
    StringBuilder steered = new StringBuilder();
    int copied = 0;
    for (int at = 0; at < statement.size(); at++) {
      Token token = statement.token(at);
      String replacement = null;
      if (statement.definesDatabase(at)) {
        return refuse("creates, alters or drops a database");
      } else if (statement.isDynamicSql(at)) {
        if (!statement.isLoneString(at)) {
          return refuse("has the server run SQL from a variable, which the proxy cannot steer");
        }
        String inner = sql(token.unquoted(backslashEscapes), backslashEscapes, decoding);
        replacement =
            backslashEscapes ? Quoting.string(inner) : "'" + inner.replace("'", "''") + "'";
      } else if (statement.choosesDatabase(at)) {
        String name = decoding.apply(token.name());
        replacement = changed(name, database(name));
      } else if (statement.mayQualify(at)) {
        String name = decoding.apply(token.name());
        boolean steers =
            copy(name) != null || (uncopied.contains(lower(name)) && !statement.onlyReads());
        replacement = steers && !statement.qualifiesColumn(at) ? Quoting.name(standIn(name)) : null;
      }
      if (replacement != null) {
        steered.append(sql, copied, token.start()).append(replacement);
        copied = token.end();
      }
    }
    return copied == 0 ? sql : steered.append(sql, copied, sql.length()).toString();
  }

  private static @Nullable String changed(String name, String steered) {
    return steered.equals(name) ? null : Quoting.name(steered);
  }

  private String refuse(String what) {
    obstacles.accept("the application " + what);
    return "SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT = 'Augur keeps this statement from the server'";
  }

  /** A server may ignore the case of names. */
  private @Nullable String copy(String name) {
    String copy = copies.get(name);
    for (Map.Entry<String, String> entry : copies.entrySet()) {
      copy = copy == null && entry.getKey().equalsIgnoreCase(name) ? entry.getValue() : copy;
    }
    return copy;
  }

  private static String lower(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
