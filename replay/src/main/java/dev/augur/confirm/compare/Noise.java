package dev.augur.confirm.compare;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.augur.confirm.copy.CopiedTable;
import dev.augur.confirm.copy.Gist;
import dev.augur.confirm.copy.RowChange;
import dev.augur.trace.Cell;
import dev.augur.trace.Event;
import dev.augur.trace.Response;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What has been learnt, over all races, about the columns that hold stamps, versions and tokens.
 */
public final class Noise {
  private final long serverOffsetSeconds;
  private final Set<Place> stamped = new HashSet<>();

  /** The length of the shortest word that was seen to vary in each column. */
  private final Map<Place, Integer> tokens = new HashMap<>();

  private final Set<Place> versions = new HashSet<>();
  private final Set<Place> varying = new HashSet<>();

  record Place(CopiedTable table, int column) {}

  /**
   * @param serverClockOffset microseconds from this machine's clock to the server's
   */
  public Noise(long serverClockOffset) {
    serverOffsetSeconds = Math.round(serverClockOffset / 1e6);
  }

  void findStamps(Residue residue) {
    for (RowChange change : residue.changes()) {
      List<Cell> after = change.after();
      for (int column = 0; after != null && column < after.size(); column++) {
        Place place = new Place(change.table(), column);
        Cell old = change.before() == null ? Cell.NULL : change.before().get(column);
        if (!stamped.contains(place) && !after.get(column).equals(old)) {
          for (long offset : new long[] {0, serverOffsetSeconds}) {
            if (Stamps.holdsNew(
                text(after.get(column)),
                text(old),
                residue.began() + offset,
                residue.ended() + offset)) {
              stamped.add(place);
            }
          }
        }
      }
    }
  }

  void sawStamp(Place place) {
    stamped.add(place);
  }

  boolean isStamped(Place place) {
    return stamped.contains(place);
  }

  void sawToken(Place place, int length) {
    tokens.merge(place, length, Math::min);
  }

  /** Learns the table's optimistic lock from a statement that writes to it. */
  public void sawWrite(CopiedTable table, Gist statement) {
    for (int column = 0; column < table.columns().size(); column++) {
      if (LockVersions.guards(table.columns().get(column), statement)) {
        versions.add(new Place(table, column));
      }
    }
  }

  boolean isVersion(Place place) {
    return versions.contains(place);
  }

  void sawVary(Place place) {
    varying.add(place);
  }

  /** Whether two runs of one order, of any actions, have differed in a column of the wound. */
  public boolean mayExplain(Wound wound) {
    return wound.columns().stream()
        .map(column -> new Place(wound.table(), wound.table().columns().indexOf(column)))
        .anyMatch(varying::contains);
  }

  /** How long a word of this column must be to pass for a token. */
  int shortestToken(Place place) {
    return tokens.getOrDefault(place, Integer.MAX_VALUE);
  }

  /** Bytes become a character each, since text may be kept in a BLOB. */
  static String text(Cell cell) {
    if (cell instanceof Cell.Bytes bytes) {
      return new String(bytes.bytes(), ISO_8859_1);
    }
    return cell instanceof Cell.Text text ? text.text() : "\0NULL";
  }

  /**
   * A statement and its response without what a second run would change, as far as its text shows.
   */
  public static String steady(Event.Statement statement, Set<String> keys) {
    Response response = statement.response();
    return Comparison.NUMBER
        .matcher(
            Stamps.masked(
                statement.sql().replaceAll("(?s)/\\*.*?\\*/", "")
                    + statement.parameters()
                    + (response instanceof Response.Count count ? count.affected() : response)))
        .replaceAll(number -> keys.contains(number.group()) ? "<key>" : number.group());
  }
}
