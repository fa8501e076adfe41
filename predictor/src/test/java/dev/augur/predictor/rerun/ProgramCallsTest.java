package dev.augur.predictor.rerun;

import static dev.augur.predictor.rerun.Traces.notModelled;
import static dev.augur.predictor.rerun.Traces.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.predictor.Options;
import dev.augur.predictor.Predictor;
import dev.augur.predictor.Scenario;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Rank;
import dev.augur.trace.Response;
import dev.augur.trace.Trace;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ProgramCallsTest {
  private static final Response DONE = new Response.Count(1, 0);
  private static final String PAY =
      """
    CREATE PROCEDURE pay(id INT, balance INT, OUT rest INT) whole: BEGIN
      DECLARE had INT DEFAULT -1;
      DECLARE EXIT HANDLER FOR SQLEXCEPTION BEGIN ROLLBACK; RESIGNAL; END;
      SELECT a.balance INTO had FROM account a WHERE a.id = id;
      IF had < balance THEN LEAVE whole; END IF;
      SET rest = had - balance;
      UPDATE account SET balance = rest WHERE account.id = id;
    END whole""";

  private final Scenario bank = Scenario.schema(Traces.ACCOUNTS);

  private static List<String> sent(RecordedRun recording) {
    assertThat(notModelled(recording)).isEmpty();
    return recording.steps().stream().skip(1).map(step -> step.bound().sql()).toList();
  }

  @Test
  void putsTheStatementsThatAProcedureSentInThePlaceOfItsCall() {
    RecordedRun recording =
        bank.on("a", PAY)
            .answered("a", "CALL pay(1, '30', @left)", DONE)
            .answered("a", "CALL test.pay(3, 50, @left)", DONE)
            .answered("a", "SELECT SUM(balance) FROM account", rows("360"))
            .recording();
    assertThat(sent(recording))
        .containsExactly(
            "SELECT a.balance FROM account a WHERE a.id = 1",
            "UPDATE account SET balance = 70 WHERE account.id = 1",
            "SET @left = 70",
            "SELECT a.balance FROM account a WHERE a.id = 3",
            "SET @left = NULL",
            "SELECT SUM(balance) FROM account");
    assertThat(IntStream.range(0, 8).map(recording.recordedIndex()))
        .containsExactly(0, 1, 2, 2, 2, 3, 3, 4);
  }

  @Test
  void findsTheRaceInsideAProcedure() {
    Trace trace = bank.on("a", PAY).answered("a", "CALL pay(1, 30, @left)", DONE).trace();
    assertLosesAnUpdate(trace);
  }

  @Test
  void soItDoesIfTheStatementComputesWithTheVariable() {
    bank.on(
        "a",
        "CREATE PROCEDURE take(n INT) BEGIN DECLARE had INT; SELECT balance INTO had FROM account WHERE id = 1; UPDATE account SET balance = had - n WHERE id = 1; END");
    assertLosesAnUpdate(bank.answered("a", "CALL take(30)", DONE).trace());
  }

  @Test
  void andIfTheValueComesThroughAFunction() {
    bank.on(
        "a",
        "CREATE FUNCTION held(who INT) RETURNS BIGINT BEGIN DECLARE n INT DEFAULT 0; SELECT balance INTO n FROM account WHERE id = who; RETURN n; END");
    assertLosesAnUpdate(
        bank.transaction("SELECT held(1)", "UPDATE account SET balance = 70 WHERE id = 1").trace());
  }

  private static void assertLosesAnUpdate(Trace trace) {
    assertThat(Predictor.predict(trace, Options.defaults()).findings())
        .extracting(Finding::rank)
        .contains(Rank.HIGH);
  }

  @Test
  void followsLoopsAndComparesResultSets() {
    bank.on(
        "a",
        "CREATE PROCEDURE fill(n INT) BEGIN WHILE n > 0 DO INSERT INTO note (text) VALUES (n); SET n = n - 1; END WHILE; SELECT COUNT(*) FROM note; END");
    bank.answered("a", "CALL fill(2)", new Response.Several(List.of(rows("2"), DONE)));
    assertThat(sent(bank.recording()))
        .containsExactly(
            "INSERT INTO note (text) VALUES (2)",
            "INSERT INTO note (text) VALUES (1)",
            "SELECT COUNT(*) FROM note");
    bank.answered("a", "CALL fill(0)", new Response.Several(List.of(rows("9"), DONE)));
    assertThat(notModelled(bank.recording())).singleElement().asString().contains("other values");
  }

  @Test
  void aFunctionThatWritesIsOneTransaction() {
    bank.on(
            "a",
            "CREATE FUNCTION next_key() RETURNS INT BEGIN UPDATE account SET balance = LAST_INSERT_ID(balance + 1) WHERE id = 3; RETURN LAST_INSERT_ID(); END")
        .answered("a", "SELECT next_key() AS k", rows("41"));
    assertThat(sent(bank.recording())).hasSize(4).startsWith("BEGIN").endsWith("COMMIT");
  }

  @Test
  void aCallThatEndsOtherwiseThanRecordedIsNotModelled() {
    bank.on("a", "CREATE PROCEDURE refuse() BEGIN DELETE FROM note; SIGNAL SQLSTATE '45000'; END")
        .answered("a", "CALL refuse()", new Response.Failure(1644, "no"));
    assertThat(sent(bank.recording())).containsExactly("DELETE FROM note");
    assertThat(notModelled(bank.answered("a", "CALL refuse()", DONE).recording())).hasSize(1);
  }
}
