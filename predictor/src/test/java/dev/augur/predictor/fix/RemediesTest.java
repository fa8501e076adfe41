package dev.augur.predictor.fix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.predictor.Options;
import dev.augur.predictor.Predictions;
import dev.augur.predictor.Scenario;
import dev.augur.predictor.result.Fix;
import dev.augur.predictor.result.Hazard;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each remedy where it must be offered, and in a like case where it must not. */
class RemediesTest {
  private static final String SCHEMA =
      """
    CREATE TABLE album (id INT PRIMARY KEY, title VARCHAR(20), plays INT);
    CREATE TABLE track (id INT AUTO_INCREMENT PRIMARY KEY, album_id INT, place INT, KEY (album_id));
    CREATE TABLE tally (word VARCHAR(20) PRIMARY KEY, uses INT);
    CREATE TABLE login (id INT PRIMARY KEY, hits INT);
    INSERT INTO album VALUES (1, 'one', 30), (2, 'two', 1);
    INSERT INTO login VALUES (1, 0)""";
  private static final String LOAD = "SELECT * FROM album WHERE id = 1";
  private static final String[] PLAY = {
    "SELECT plays FROM album WHERE id = 1", "UPDATE album SET plays = 31 WHERE id = 1"
  };
  private static final String ADD_TRACK = "INSERT INTO track (album_id, place) VALUES (1, 1)";

  private final Scenario music = Scenario.schema(SCHEMA);

  private List<Fix> ofRace() {
    return Predictions.of(music, Options.defaults()).findings().get(0).advice().fixes();
  }

  private List<Fix> ofHazard(Hazard.Kind kind) {
    return Predictions.of(music, Options.defaults()).hazards().stream()
        .filter(hazard -> hazard.kind() == kind)
        .findFirst()
        .orElseThrow()
        .advice()
        .fixes();
  }

  private static List<String> sql(List<Fix> fixes, Fix.Kind kind) {
    return fixes.stream()
        .filter(fix -> fix.kind() == kind)
        .flatMap(fix -> fix.edits().stream())
        .map(Fix.Edit::after)
        .toList();
  }

  @Test
  void savesOfDifferentColumnsNeedOnlyWriteThose() {
    music
        .request(LOAD, "UPDATE album SET title = 'first', plays = 30 WHERE id = 1")
        .request(LOAD, "UPDATE album SET title = 'first', plays = 900 WHERE id = 1");
    List<Fix> fixes =
        Predictions.of(music, Options.defaults().withTwins(false))
            .findings()
            .get(0)
            .advice()
            .fixes();
    assertThat(sql(fixes, Fix.Kind.CHANGED_COLUMNS))
        .containsExactlyInAnyOrder(
            "UPDATE album SET title = 'first' WHERE id = 1",
            "UPDATE album SET plays = 900 WHERE id = 1");
  }

  @Test
  void savesOfOneColumnStillLoseAnUpdate() {
    music.request(LOAD, "UPDATE album SET title = 'one', plays = 31 WHERE id = 1");
    assertThat(ofRace()).extracting(Fix::kind).doesNotContain(Fix.Kind.CHANGED_COLUMNS);
    assertThat(sql(ofRace(), Fix.Kind.IN_PLACE_UPDATE))
        .containsExactly("UPDATE album SET title = 'one', plays = `plays` + 1 WHERE id = 1");
  }

  @Test
  void anUpsertDoesWhatTheOtherBranchDoes() {
    String lookup = "SELECT uses FROM tally WHERE word = 'a'";
    music
        .transaction(lookup, "INSERT INTO tally VALUES ('a', 1)")
        .transaction(lookup, "UPDATE tally SET uses = uses + 1 WHERE word = 'a'");
    assertThat(sql(ofHazard(Hazard.Kind.DUPLICATE_KEY), Fix.Kind.UPSERT))
        .containsExactly(
            "INSERT INTO tally VALUES ('a', 1) ON DUPLICATE KEY UPDATE uses = uses + 1");
  }

  @Test
  void anInsertThatClaimsSomethingIsNoUpsert() {
    music.transaction(
        "SELECT uses FROM tally WHERE word = 'a'",
        "INSERT INTO tally VALUES ('a', 1)",
        "UPDATE album SET plays = plays + 1 WHERE id = 1");
    assertThat(sql(ofHazard(Hazard.Kind.DUPLICATE_KEY), Fix.Kind.UPSERT)).isEmpty();
  }

  @Test
  void aCheckIsRepeatedInTheWriteWhichGoesFirst() {
    music.request(
        "SELECT 1 FROM album a WHERE a.id = 2 AND a.plays BETWEEN 1 AND 9",
        ADD_TRACK,
        "UPDATE album SET plays = plays - 1 WHERE id = 2");
    assertThat(sql(ofRace(), Fix.Kind.CONDITIONAL_WRITE))
        .containsExactly(
            "UPDATE album SET plays = plays - 1 WHERE id = 2 AND plays BETWEEN 1 AND 9; "
                + ADD_TRACK);
  }

  @Test
  void aConditionOnWhatNobodyChangesIsNotRepeated() {
    music.request(PLAY[0] + " AND title = 'one'", PLAY[1]);
    assertThat(ofRace())
        .extracting(Fix::kind)
        .contains(Fix.Kind.GUARDED_UPDATE)
        .doesNotContain(Fix.Kind.CONDITIONAL_WRITE);
  }

  @Test
  void aQuotaLocksItsParentBeforeTheSnapshotIsTaken() {
    music.transaction(
        "SELECT hits FROM login WHERE id = 1",
        "SELECT COUNT(*) FROM track WHERE album_id = 1",
        ADD_TRACK);
    assertThat(sql(ofRace(), Fix.Kind.PARENT_LOCK))
        .containsExactly(
            "SELECT `id` FROM `album` WHERE `id` = 1 FOR UPDATE; SELECT hits FROM login WHERE id = 1");
    assertThat(ofRace())
        .extracting(Fix::kind)
        .doesNotContain(Fix.Kind.UNIQUE_INDEX, Fix.Kind.NAMED_LOCK);
  }

  @Test
  void aParentThatIsNotThereLocksNothingSoTheKeyNamesALock() {
    music.request("SELECT COUNT(*) FROM track WHERE album_id = 7", ADD_TRACK.replace("(1,", "(7,"));
    assertThat(ofRace())
        .extracting(Fix::kind)
        .doesNotContain(Fix.Kind.PARENT_LOCK)
        .endsWith(Fix.Kind.NAMED_LOCK);
    assertThat(sql(ofRace(), Fix.Kind.NAMED_LOCK))
        .singleElement()
        .asString()
        .startsWith("SELECT GET_LOCK('track:7', 10)");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id FROM track WHERE place = 1 ORDER BY id LIMIT 3",
        "id FROM track WHERE place = 1 ORDER BY id",
        "MAX(id) FROM track WHERE place = 1"
      })
  void aListGetsNoUniqueIndex(String query) {
    music.request("SELECT " + query, ADD_TRACK);
    assertThat(ofRace())
        .extracting(Fix::kind)
        .isNotEmpty()
        .doesNotContain(Fix.Kind.UNIQUE_INDEX, Fix.Kind.UPSERT);
  }

  @Test
  void norDoesALookupOfWhatOtherCodeLists() {
    music.request("SELECT id FROM track WHERE place = 1 LIMIT 1", ADD_TRACK);
    assertThat(ofRace()).extracting(Fix::kind).contains(Fix.Kind.UNIQUE_INDEX);
    music.request("SELECT id FROM track WHERE place = 5 LIMIT 20");
    assertThat(ofRace()).extracting(Fix::kind).doesNotContain(Fix.Kind.UNIQUE_INDEX);
  }

  @Test
  void aTransactionDoesNotHelpThroughTheLockOnALogin() {
    music.request("UPDATE login SET hits = hits + 1 WHERE id = 1", PLAY[0], PLAY[1]);
    assertThat(sql(ofRace(), Fix.Kind.TRANSACTION)).contains(PLAY[0] + " FOR UPDATE");
  }

  @Test
  void crossedLocksGetOneOrderAndNoOtherLevel() {
    String one = "UPDATE album SET plays = plays + 1 WHERE id = 1";
    String two = "UPDATE album SET plays = plays - 1 WHERE id = 2";
    music.transaction(one, two).transaction(two, one);
    List<Fix> fixes = ofHazard(Hazard.Kind.DEADLOCK);
    assertThat(fixes).extracting(Fix::kind).containsExactly(Fix.Kind.LOCK_ORDER);
    assertThat(sql(fixes, Fix.Kind.LOCK_ORDER))
        .hasSize(2)
        .allMatch(
            sql ->
                sql.startsWith(
                    "SELECT `id` FROM `album` WHERE `id` IN (1, 2) ORDER BY `id` FOR UPDATE; "));
  }

  @Test
  void aSharedGapGetsReadCommittedAndNoOrder() {
    music.transaction("DELETE FROM tally WHERE word = 'a'", "INSERT INTO tally VALUES ('a', 1)");
    assertThat(ofHazard(Hazard.Kind.DEADLOCK))
        .extracting(Fix::kind)
        .containsExactly(Fix.Kind.READ_COMMITTED);
  }

  @Test
  void aGapLockThatKeepsARaceAwayMustStay() {
    music.transaction("SELECT id FROM track WHERE album_id = 1 FOR UPDATE", ADD_TRACK);
    assertThat(ofHazard(Hazard.Kind.DEADLOCK))
        .extracting(Fix::kind)
        .contains(Fix.Kind.PARENT_LOCK)
        .doesNotContain(Fix.Kind.READ_COMMITTED);
  }

  @Test
  void writesThatOnlyLeaveWrongRowsNeedATransaction() {
    for (int id : List.of(1, 2)) {
      music.request("UPDATE album SET plays = 0", "UPDATE album SET plays = 5 WHERE id = " + id);
    }
    assertThat(ofRace()).extracting(Fix::kind).containsExactly(Fix.Kind.TRANSACTION);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
    SELECT `album`.* FROM `album` WHERE `album`.`id` = 1 LIMIT 1 | In Rails: a `lock_version` column.
    select a1_0.id,a1_0.plays from album a1_0 where a1_0.id=1    | In JPA: a `@Version` field.
    SELECT album.plays AS album_plays FROM album WHERE id = 1    | In SQLAlchemy: `version_id_col`.
    SELECT a.plays FROM album a WHERE a.id = 1                   | check that a row matched.
    """)
  void aRemedyIsSaidInTheTermsOfTheFrameworkThatTheSqlShows(String query, String ending) {
    music.request(query, PLAY[1]);
    assertThat(ofRace())
        .filteredOn(fix -> fix.kind() == Fix.Kind.GUARDED_UPDATE)
        .singleElement()
        .extracting(Fix::description)
        .asString()
        .endsWith(ending);
  }

  @Test
  void aRowThatIsUsedOnceIsClaimedByDeletingIt() {
    music.transaction(
        "SELECT 1 FROM album WHERE id = 2", ADD_TRACK, "DELETE FROM album WHERE id = 2");
    assertThat(sql(ofRace(), Fix.Kind.CONDITIONAL_WRITE))
        .containsExactly("DELETE FROM `album` WHERE id = 2");
  }

  @Test
  void butNotIfTheUnitNeedsWhatItHolds() {
    music.transaction(
        "SELECT title FROM album WHERE id = 2", ADD_TRACK, "DELETE FROM album WHERE id = 2");
    assertThat(ofRace())
        .extracting(Fix::kind)
        .contains(Fix.Kind.LOCKING_READ)
        .doesNotContain(Fix.Kind.CONDITIONAL_WRITE);
  }

  @Test
  void lockingAnAbsentRowMayDeadlockEvenIfANeighbourHidesThat() {
    music
        .on("setup", ADD_TRACK)
        .transaction(
            "SELECT id FROM track WHERE album_id = 1 AND place > 4 LIMIT 1",
            ADD_TRACK.replace("1)", "5)"));
    assertThat(ofRace())
        .filteredOn(fix -> fix.kind() == Fix.Kind.LOCKING_READ)
        .flatExtracting(Fix::caveats)
        .singleElement()
        .asString()
        .contains("deadlock");
  }
}
