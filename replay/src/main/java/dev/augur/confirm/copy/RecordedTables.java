package dev.augur.confirm.copy;

import dev.augur.replay.ServerLink;
import dev.augur.replay.plan.ReplayPlan;
import dev.augur.replay.sql.RefusedSql;
import dev.augur.replay.sql.TableDefinition;
import dev.augur.trace.Event;
import dev.augur.trace.Response;
import dev.augur.trace.Trace;
import dev.augur.trace.text.Quoting;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Creates the tables that a recorded run made for itself and dropped again, as Hibernate's
 * create-drop does.
 */
public final class RecordedTables {
  private static final Pattern DEFINITION =
      Pattern.compile(
          "(?is)(?:CREATE (?:OR REPLACE )?(TABLE|SEQUENCE)|ALTER TABLE|CREATE (?:UNIQUE )?INDEX .*? ON)"
              + "(?: IF(?: NOT)? EXISTS)? (?:[^ .(]+\\.)?`?([^ `(]+).*");

  /** These could put a table's rows outside the scratch database. */
  private static final Set<String> ELSEWHERE =
      Set.of("engine", "directory", "connection", "tablespace");

  private RecordedTables() {}

  /** Returns whether there were any. */
  public static boolean create(Trace trace, ScratchCopy copy) throws SQLException {
    boolean any = false;
    ServerLink link = copy.open(true);
    link.execute(ReplayPlan.LOADING);
    for (Event event : trace.events()) {
      if (event instanceof Event.Statement statement
          && statement.response() instanceof Response.Count) {
        Gist gist = Gist.of(statement.sql());
        Matcher definition = DEFINITION.matcher(gist.shape());
        String database =
            copy.names().of(Objects.requireNonNullElse(statement.context().database(), ""));
        if (database != null
            && definition.matches()
            && copy.links().named(Set.of(Gist.lower(definition.group(2)))).isEmpty()) {
          any |= define(link, copy, database, definition, gist, RecordedPast.runnable(statement));
        }
      }
    }
    copy.release(link);
    return any;
  }

  private static boolean define(
      ServerLink link, ScratchCopy copy, String database, Matcher definition, Gist gist, String sql)
      throws SQLException {
    String name = definition.group(2);
    try {
      link.execute("USE " + database);
      if ("TABLE".equalsIgnoreCase(definition.group(1))) {
        String table = TableDefinition.of(copy.names(), database, name, sql).sql();
        link.execute(List.of("DROP TABLE IF EXISTS " + Quoting.name(name), table));
      } else if (definition.group(1) != null || Collections.disjoint(gist.names(), ELSEWHERE)) {
        link.execute(copy.detour().sql(sql, true));
      }
      return true;
    } catch (RefusedSql refusal) {
      // The requests that need the table will fail, and say so.
      return false;
    } catch (SQLException failure) {
      if (ServerLink.isLost(failure)) {
        throw failure;
      }
      return false;
    }
  }
}
