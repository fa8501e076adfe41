package dev.augur.predictor.rerun;

import static dev.augur.predictor.rerun.Step.Fidelity.ASSUMED;
import static dev.augur.predictor.rerun.Step.Fidelity.EXACT;
import static dev.augur.predictor.rerun.Step.Fidelity.MISMATCH;
import static dev.augur.predictor.rerun.Step.Fidelity.REFUSED;
import static dev.augur.predictor.rerun.Step.Fidelity.UNSUPPORTED;
import static dev.augur.predictor.rerun.Traces.ACCOUNTS;
import static dev.augur.predictor.rerun.Traces.fidelities;
import static dev.augur.predictor.rerun.Traces.notModelled;
import static dev.augur.predictor.rerun.Traces.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.engine.bind.Binder;
import dev.augur.engine.value.Dialect;
import dev.augur.predictor.Scenario;
import dev.augur.predictor.result.Coverage;
import dev.augur.trace.Cell;
import dev.augur.trace.Database;
import dev.augur.trace.Event;
import dev.augur.trace.Response;
import dev.augur.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RerunTest {
  private static final String READ = "SELECT balance FROM account WHERE id = 1";
  private static final String WRITE = "UPDATE account SET balance = 7 WHERE id = 1";
  private static final String SUM = "SELECT SUM(balance) FROM account";
  private static final String ODD_WRITE =
      "UPDATE account SET balance = no_such_function(1) WHERE id = 3";
  private static final Response ONE = new Response.Count(1, 0);

  private final Scenario bank = Scenario.schema(ACCOUNTS);

  @Test
  void countsOnlyStatementsOnTables() {
    RecordedRun recording =
        bank.transaction(READ, WRITE)
            .answered("a", "SELECT @@version_comment", rows("Debian"))
            .answered("a", "SELECT 1 FROM information_schema.tables", rows("1"))
            .answered("a", ODD_WRITE, ONE)
            .recording();
    assertThat(recording.coverage()).isEqualTo(new Coverage(3, 2));
  }

  @Test
  void acceptsRowsInAnyOrderAndAnyRowsThatALimitAllows() {
    Response reversed =
        new Response.Rows(
            List.of("id"),
            Stream.of("3", "2", "1").map(id -> List.<Cell>of(new Cell.Text(id))).toList());
    bank.answered("a", "SELECT id FROM account", reversed)
        .answered("a", "SELECT id FROM account LIMIT 1", rows("3"))
        .answered("a", "SELECT id FROM account ORDER BY id LIMIT 1", rows("3"));
    assertThat(fidelities(bank.recording())).containsExactly(EXACT, EXACT, MISMATCH);
  }

  @Test
  void learnsWhatTheServerMadeOnce() {
    bank.on("a", "INSERT INTO note (text) VALUES (UUID())")
        .answered("a", "SELECT text FROM note", rows("made"))
        .answered("a", "SELECT id FROM note WHERE text = 'made'", rows("1"))
        .answered("a", "SELECT text FROM note", rows("another"));
    assertThat(fidelities(bank.recording())).containsExactly(EXACT, EXACT, EXACT, MISMATCH);
  }

  @Test
  void findsARowByAKeyThatTheServerMade() {
    Scenario scenario =
        Scenario.schema("CREATE TABLE t (id CHAR(36) PRIMARY KEY, n INT)")
            .on("a", "INSERT INTO t VALUES (UUID(), 4)")
            .answered("a", "SELECT id FROM t", rows("made"))
            .answered("a", "SELECT n FROM t WHERE id = 'made'", rows("4"));
    assertThat(notModelled(scenario.recording())).isEmpty();
  }

  @Test
  void takesGeneratedKeysFromResponsesOrElseFromTheCounter() {
    bank.answered("a", "INSERT INTO note (text) VALUES ('a')", new Response.Count(1, 40))
        .answered("a", "INSERT INTO note (text) VALUES ('b') RETURNING id", rows("50"))
        .answered(
            "a",
            "INSERT INTO note (text) VALUES ('c')",
            new Response.Count(Response.Count.UNKNOWN, 0))
        .answered("a", "SELECT SUM(id) FROM note", rows("141"));
    assertThat(notModelled(bank.recording())).isEmpty();
  }

  @Test
  void aDeadlockRollsBackTheTransactionAndATimeoutTheStatement() {
    for (int code : new int[] {1213, 1205}) {
      Scenario scenario =
          Scenario.schema(ACCOUNTS)
              .on("a", "BEGIN", WRITE)
              .answered("a", "DELETE FROM account", new Response.Failure(code, "lock"))
              .on("a", "COMMIT")
              .answered("b", READ, rows(code == 1213 ? "100" : "7"));
      assertThat(fidelities(scenario.recording()))
          .containsExactly(EXACT, EXACT, REFUSED, EXACT, EXACT);
    }
  }

  @Test
  void meetsTheErrorsThatTheDataCaused() {
    bank.on("a", "INSERT INTO account VALUES (1, 0)")
        .answered("a", "INSERT INTO account VALUES (9, 0)", new Response.Failure(1062, "Duplicate"))
        .on("a", "SELECT id FROM account WHERE id = 9");
    assertThat(fidelities(bank.recording())).containsExactly(EXACT, MISMATCH, ASSUMED);
  }

  @Test
  void aBulkExecutionThatFailedLeavesNothing() {
    bank.bulk(
            "a", "INSERT INTO account VALUES (?, 5)", new Response.Failure(1062, "Duplicate"), 9, 1)
        .on("a", SUM);
    assertThat(fidelities(bank.recording())).containsExactly(REFUSED, REFUSED, EXACT);
  }

  @Test
  void aRefusedNamedLockIsNotTaken() {
    bank.answered("a", "SELECT GET_LOCK('x', 0)", rows("0")).on("b", "SELECT GET_LOCK('x', 0)");
    assertThat(fidelities(bank.recording())).containsExactly(REFUSED, EXACT);
  }

  @Test
  void aWriteThatIsNotModelledSpoilsOnlyWhatCouldHideItUntilTheTableIsEmptied() {
    bank.answered("a", ODD_WRITE, ONE)
        .on("a", "SELECT COUNT(*) FROM note", READ, SUM, "TRUNCATE account", SUM);
    RecordedRun recording = bank.recording();
    assertThat(fidelities(recording))
        .containsExactly(UNSUPPORTED, EXACT, ASSUMED, UNSUPPORTED, EXACT, EXACT);
    assertThat(recording.step(4).reason()).contains("account", "an earlier write is not modelled");
  }

  @Test
  void aMarkFollowsARenameAndEndsWithARollback() {
    bank.on("a", "BEGIN").answered("a", ODD_WRITE, ONE).on("a", "ROLLBACK", SUM);
    assertThat(notModelled(bank.recording())).hasSize(1);
    bank.answered("a", ODD_WRITE, ONE)
        .on("a", "RENAME TABLE account TO old", "SELECT SUM(balance) FROM old");
    assertThat(notModelled(bank.recording())).hasSize(3);
  }

  @Test
  void aWriteThatBypassedTheProxySpoilsOneRead() {
    bank.unrecorded(WRITE)
        .unrecorded("INSERT INTO account VALUES (4, 4)")
        .on("a", READ, READ, "SELECT * FROM account WHERE id > 2", SUM);
    assertThat(fidelities(bank.recording())).containsExactly(MISMATCH, EXACT, MISMATCH, EXACT);
  }

  @Test
  void aWriteWhoseResponseWasLostIsInDoubt() {
    bank.answered("a", WRITE, new Response.Unseen("the connection ended")).on("b", SUM);
    assertThat(notModelled(bank.recording()))
        .hasSize(2)
        .first()
        .asString()
        .contains("the connection ended");
  }

  @Test
  void nothingVouchesForATableWhoseRowsWereLeftOut() {
    Trace whole =
        bank.on("a", "SELECT id FROM account WHERE id = 9", "INSERT INTO account VALUES (9, 9)")
            .trace();
    Database database = whole.databases().get(0);
    List<Database.Table> tables =
        database.tables().stream()
            .map(
                old ->
                    new Database.Table(
                        old.name(), old.definition(), old.columns(), List.of(), true))
            .toList();
    Database empty = new Database(database.name(), database.collation(), tables, List.of());
    RecordedRun recording =
        Rerun.of(new Trace(whole.server(), List.of(empty), whole.events(), true));
    assertThat(fidelities(recording)).containsExactly(UNSUPPORTED, UNSUPPORTED);
  }

  @Test
  void followsTheSchemaThroughTheRun() {
    bank.on("a", "CREATE DATABASE worker", "CREATE TABLE worker.account (id INT PRIMARY KEY)")
        .on(
            "a",
            "INSERT INTO worker.account VALUES (5)",
            "ALTER TABLE account ADD vip INT DEFAULT 2")
        .on("a", "CREATE TEMPORARY TABLE note (n INT)", "INSERT INTO note VALUES (8)")
        .answered(
            "a",
            "SELECT n, vip, w.id FROM note, account, worker.account w WHERE account.id = 1",
            rows("8", "2", "5"))
        .answered("b", "SELECT COUNT(text) FROM note", rows("0"));
    assertThat(notModelled(bank.recording())).isEmpty();
  }

  @Test
  void namesTheTriggerThatItCannotFollowAndMarksWhatThatWrites() {
    bank.on(
            "a",
            "CREATE TRIGGER audit AFTER DELETE ON account FOR EACH ROW INSERT INTO note (text) VALUES (USER())")
        .on("a", WRITE, "SELECT COUNT(*) FROM note")
        .answered("a", "DELETE FROM account WHERE id = 3", ONE)
        .answered("a", "SELECT COUNT(*) FROM note", rows("1"));
    assertThat(notModelled(bank.recording()))
        .satisfiesExactly(
            delete -> assertThat(delete).contains("the trigger audit"),
            count -> assertThat(count).contains("the rows of note"));
  }

  @Test
  void aProcedureMarksOnlyTheTablesThatItsBodyNames() {
    bank.on("a", "CREATE PROCEDURE log_it() BEGIN DELETE FROM note WHERE text = USER(); END")
        .answered("a", "CALL log_it()", ONE)
        .on("a", SUM, "SELECT COUNT(*) FROM note");
    RecordedRun recording = bank.recording();
    assertThat(fidelities(recording)).containsExactly(EXACT, UNSUPPORTED, EXACT, UNSUPPORTED);
    assertThat(recording.step(2).reason()).contains("the stored procedure log_it");
  }

  @Test
  void aNumberNamesNoSingleRowOfAStringKey() {
    Scenario scenario =
        Scenario.schema("CREATE TABLE t (code VARCHAR(9) PRIMARY KEY, n INT)")
            .answered("a", "UPDATE t SET n = no_such_function(1)", new Response.Count(0, 0))
            .on("a", "SELECT SUM(n) FROM t WHERE code = '5'")
            .on("a", "SELECT SUM(n) FROM t WHERE code = 5", "SELECT SUM(n) FROM t WHERE 5 = code");
    assertThat(scenario.recording().steps())
        .map(Step::isModelled)
        .containsExactly(false, true, false, false);
  }

  @Test
  void literalsHaveTheCollationOfTheLoginUntilItIsSet() {
    String query = "SELECT COUNT(*) FROM account WHERE 'a' = 'A'";
    Trace trace =
        bank.answered("a", query, rows("0"))
            .on("a", "SET NAMES utf8")
            .answered("a", query, rows("3"))
            .trace();
    List<Event> events = new ArrayList<>(trace.events());
    events.replaceAll(
        event ->
            event instanceof Event.Open open
                ? new Event.Open(open.session(), open.time(), true, "utf8mb4_bin")
                : event);
    assertThat(notModelled(Rerun.of(new Trace(trace.server(), trace.databases(), events, true))))
        .isEmpty();
  }

  @Test
  void aTriggerPassesOnTheDoubtAboutItsRow() {
    bank.on(
            "a",
            "CREATE TRIGGER audit AFTER DELETE ON account FOR EACH ROW INSERT INTO note (text) VALUES (OLD.balance)")
        .on("a", "DELETE FROM account WHERE id = 2")
        .answered("a", "SELECT MAX(text) FROM note", rows("250"))
        .answered("a", ODD_WRITE, ONE)
        .on("a", "DELETE FROM account WHERE id = 3", "SELECT MAX(text) FROM note");
    assertThat(fidelities(bank.recording()))
        .containsExactly(EXACT, EXACT, EXACT, UNSUPPORTED, UNSUPPORTED, UNSUPPORTED);
  }

  @Test
  void learnsWhatIsComputedFromTheClockButNotFromRows() {
    bank.answered(
            "a",
            "SELECT IF(GET_LOCK('x', 0), UNIX_TIMESTAMP(SYSDATE(6)), NULL)",
            rows("1700000000.250000"))
        .on("a", "INSERT INTO note (text) VALUES (NOW() + INTERVAL 1 DAY)")
        .answered("a", "SELECT text FROM note", rows("2001-01-01 00:00:00"))
        .answered("a", "SELECT balance + UNIX_TIMESTAMP() FROM account WHERE id = 1", rows("5"));
    assertThat(fidelities(bank.recording())).containsExactly(EXACT, EXACT, EXACT, MISMATCH);
  }

  @Test
  void learnsAMomentInOneTimeZoneForAllOthers() {
    Scenario scenario =
        Scenario.schema("CREATE TABLE t (id INT PRIMARY KEY, made TIMESTAMP DEFAULT NOW())")
            .on("a", "SET time_zone = '+02:00'", "INSERT INTO t (id) VALUES (1)")
            .answered("a", "SELECT made FROM t", rows("2001-01-01 12:00:00"))
            .answered("b", "SELECT id FROM t WHERE made = '2001-01-01 10:00:00'", rows("1"));
    assertThat(notModelled(scenario.recording())).isEmpty();
  }

  @Test
  void aNamedLockThatIsNotModelledPutsNoTableInDoubt() {
    bank.answered("a", "SELECT GET_LOCK(USER(), 0)", rows("1")).on("a", SUM);
    assertThat(fidelities(bank.recording())).containsExactly(UNSUPPORTED, EXACT);
  }

  @Test
  void writesABoundLimitAsAnInteger() {
    Event.Statement plain = bank.on("a", READ).recording().step(1).statement();
    List<Cell> parameters =
        List.of(new Cell.Numeric("2e0"), new Cell.Numeric("1e0"), new Cell.Text("2"));
    Event.Statement prepared =
        new Event.Statement(
            1, 0, 0, "SELECT id, ? FROM account LIMIT ?, ?", parameters, ONE, plain.context());
    assertThat(new Binder(Dialect.MARIADB).bind(prepared, bank.recording().end().catalog()).sql())
        .isEqualTo("SELECT id, 2e0 FROM account LIMIT 1, 2");
  }
}
