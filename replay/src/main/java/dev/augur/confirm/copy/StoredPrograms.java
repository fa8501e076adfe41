package dev.augur.confirm.copy;

import dev.augur.proxy.steer.Detour;
import dev.augur.replay.ServerLink;
import dev.augur.trace.Database;
import dev.augur.trace.InputException;
import dev.augur.trace.text.Lexer;
import dev.augur.trace.text.Quoting;
import dev.augur.trace.text.Token;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Copies views, routines and triggers. Events stay behind, since they run by the clock. */
final class StoredPrograms {
  /** While this variable is set on a connection, its changes fire no trigger. */
  static final String QUIET = "@augur_restoring";

  private StoredPrograms() {}

  /**
   * Creates them in the link's default database. A call of one that is missing fails in plain
   * sight, so that is only worth a notice, but a missing trigger would go unseen.
   */
  static void create(
      ServerLink link, List<Database.StoredObject> objects, Detour detour, Consumer<String> notices)
      throws SQLException {
    Map<Database.StoredObject, String> left = new LinkedHashMap<>();
    objects.stream()
        .filter(object -> object.kind() != Database.StoredObject.Kind.EVENT)
        .forEach(object -> left.put(object, ""));
    // A view may need another that comes later.
    for (int before = left.size() + 1; left.size() < before; ) {
      before = left.size();
      for (Database.StoredObject object : List.copyOf(left.keySet())) {
        try {
          link.execute(detour.sql(definition(object), true));
          left.remove(object);
        } catch (SQLException failure) {
          if (ServerLink.isLost(failure)) {
            throw failure;
          }
          left.put(object, object.name() + " (" + ServerLink.message(failure) + ")");
        }
      }
    }
    left.forEach(
        (object, reason) -> {
          if (object.kind() == Database.StoredObject.Kind.TRIGGER) {
            throw new InputException("cannot copy the trigger " + reason);
          }
          notices.accept("The scratch database lacks " + reason + ".");
        });
  }

  /** Creates the triggers again, if a client has made one that restoring would fire. */
  static void quieten(ServerLink link, List<Database.StoredObject> objects, Detour detour)
      throws SQLException {
    List<Database.StoredObject> triggers =
        objects.stream()
            .filter(object -> object.kind() == Database.StoredObject.Kind.TRIGGER)
            .toList();
    if (triggers.stream().anyMatch(trigger -> !trigger.definition().contains(QUIET))) {
      for (Database.StoredObject trigger : triggers) {
        link.execute("DROP TRIGGER " + Quoting.name(trigger.name()));
      }
      create(link, triggers, detour, unused -> {});
    }
  }

  /** Without the definer, whose rights Augur's login may not hand out. */
  private static String definition(Database.StoredObject object) {
    String sql = object.definition();
    List<Token> tokens = Lexer.code(sql, true);
    int kind = indexOf(tokens, 0, object.kind().name());
    if (kind == tokens.size()) {
      return "SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT = 'the server does not show its definition'";
    }
    int start = tokens.get(kind).start();
    if (object.kind() != Database.StoredObject.Kind.TRIGGER) {
      return "CREATE " + sql.substring(start);
    }
    int body = indexOf(tokens, indexOf(tokens, kind, "EACH"), "ROW") + 1;
    body +=
        body < tokens.size() && (tokens.get(body).is("FOLLOWS") || tokens.get(body).is("PRECEDES"))
            ? 2
            : 0;
    int split = body < tokens.size() ? tokens.get(body).start() : sql.length();
    return "CREATE %s IF %s IS NULL THEN %s\n; END IF"
        .formatted(sql.substring(start, split), QUIET, sql.substring(split));
  }

  private static int indexOf(List<Token> tokens, int from, String word) {
    int at = from;
    while (at < tokens.size() && !tokens.get(at).is(word)) {
      at++;
    }
    return at;
  }
}
