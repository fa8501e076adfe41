package dev.augur.cli;

import static dev.augur.predictor.result.Fix.Kind.CHANGED_COLUMNS;
import static dev.augur.predictor.result.Fix.Kind.CONDITIONAL_WRITE;
import static dev.augur.predictor.result.Fix.Kind.FOREIGN_KEY;
import static dev.augur.predictor.result.Fix.Kind.GUARDED_UPDATE;
import static dev.augur.predictor.result.Fix.Kind.IN_PLACE_UPDATE;
import static dev.augur.predictor.result.Fix.Kind.ISOLATION_LEVEL;
import static dev.augur.predictor.result.Fix.Kind.LOCKING_READ;
import static dev.augur.predictor.result.Fix.Kind.LOCK_ORDER;
import static dev.augur.predictor.result.Fix.Kind.NAMED_LOCK;
import static dev.augur.predictor.result.Fix.Kind.PARENT_LOCK;
import static dev.augur.predictor.result.Fix.Kind.READ_COMMITTED;
import static dev.augur.predictor.result.Fix.Kind.TRANSACTION;
import static dev.augur.predictor.result.Fix.Kind.UNIQUE_INDEX;
import static dev.augur.predictor.result.Fix.Kind.UPSERT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.api.Races;
import dev.augur.api.Recording;
import dev.augur.predictor.result.Fix;
import dev.augur.predictor.result.Hazard;
import dev.augur.predictor.result.Verdict;
import dev.augur.testkit.TestDatabase;
import dev.augur.testkit.TestServer;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each fix that the text report prints, the first included, is made to the program as printed. On
 * the real server, the program must then leave the same rows, and its new report must be clean.
 */
class AdviceTest {
  private static final String SCHEMA =
      """
      CREATE TABLE account (id INT PRIMARY KEY, balance INT);
      CREATE TABLE `order` (id INT AUTO_INCREMENT PRIMARY KEY, account_id INT, `key` VARCHAR(20), day INT);
      CREATE TABLE profile (id INT PRIMARY KEY, name VARCHAR(9), city VARCHAR(9));
      INSERT INTO profile VALUES (1, 'Ann', 'Oslo');
      INSERT INTO account VALUES (1, 100), (2, 0)""";
  private static final String READ = "SELECT balance FROM account WHERE id = 1";
  private static final String DEBIT = "UPDATE account SET balance = balance - 5 WHERE id = 1";
  private static final String CREDIT = "UPDATE account SET balance = balance + 5 WHERE id = 2";
  private static final String WRITE = "UPDATE account SET balance = 70 WHERE id = 1";

  /** A statement to remove, if any, and the one to put in. */
  private static final Pattern EDIT = Pattern.compile("(?m)^(?: {7}- (.*)\n)? {7}\\+ (.*)$");

  /**
   * A racy program, and the remedies that its first finding, or else its hazard, must at least
   * offer.
   */
  record Case(String name, List<Fix.Kind> remedies, Program program) {
    Case(String name, List<Fix.Kind> remedies, String... requests) {
      this(name, remedies, Program.of(SCHEMA, requests));
    }

    @Override
    public String toString() {
      return name;
    }
  }

  static Stream<Case> cases() {
    return Stream.of(
        new Case(
            "lost update",
            List.of(LOCKING_READ, GUARDED_UPDATE, IN_PLACE_UPDATE, ISOLATION_LEVEL),
            "BEGIN; " + READ + "; " + WRITE + "; COMMIT"),
        new Case(
            "read before the transaction",
            List.of(TRANSACTION),
            READ + "; BEGIN; " + WRITE + "; COMMIT"),
        new Case(
            "check, then insert",
            List.of(UNIQUE_INDEX, UPSERT),
            "SELECT id FROM `order` WHERE `key` = 'first'; INSERT INTO `order` (`key`) VALUES ('first')"),
        new Case(
            "orphan",
            List.of(FOREIGN_KEY),
            "BEGIN; SELECT id FROM account WHERE id = 2; INSERT INTO `order` (account_id) VALUES (2); COMMIT",
            "BEGIN; DELETE FROM `order` WHERE account_id = 2; DELETE FROM account WHERE id = 2; COMMIT"),
        new Case(
            "whole rows saved",
            List.of(CHANGED_COLUMNS),
            "SELECT * FROM profile WHERE id = 1; UPDATE profile SET name = 'Bea', city = 'Oslo' WHERE id = 1",
            "SELECT * FROM profile WHERE id = 1; UPDATE profile SET name = 'Bea', city = 'Lima' WHERE id = 1"),
        new Case(
            "check, then act",
            List.of(CONDITIONAL_WRITE),
            "SELECT 1 FROM account WHERE id = 1 AND balance >= 60; INSERT INTO `order` (day) VALUES (1); UPDATE account SET balance = balance - 60 WHERE id = 1"),
        new Case(
            "use once",
            List.of(CONDITIONAL_WRITE),
            "BEGIN; SELECT id FROM profile WHERE id = 1; "
                + CREDIT
                + "; DELETE FROM profile WHERE id = 1; COMMIT"),
        new Case(
            "quota of one account",
            List.of(PARENT_LOCK),
            "BEGIN; SELECT COUNT(*) FROM `order` WHERE account_id = 1; INSERT INTO `order` (account_id) VALUES (1); COMMIT"),
        new Case(
            "crossed transfers",
            List.of(LOCK_ORDER),
            "BEGIN; " + DEBIT + "; " + CREDIT + "; COMMIT",
            "BEGIN; " + CREDIT + "; " + DEBIT + "; COMMIT"),
        new Case(
            "delete, then insert",
            List.of(READ_COMMITTED),
            "BEGIN; DELETE FROM profile WHERE id = 5; INSERT INTO profile (id) VALUES (5); COMMIT"),
        new Case(
            "get or create",
            List.of(UPSERT),
            "SELECT id FROM profile WHERE id = 5; INSERT INTO profile (id) VALUES (5)"),
        new Case(
            "quota",
            List.of(NAMED_LOCK),
            "SELECT COUNT(*) FROM `order` WHERE day > 3; INSERT INTO `order` (day) VALUES (5)"));
  }

  private record Run(Races races, List<Object> rows) {}

  @Test
  void everyKindOfRemedyHasACase() {
    assertThat(cases().flatMap(each -> each.remedies.stream())).contains(Fix.Kind.values());
  }

  @ParameterizedTest
  @MethodSource("cases")
  void eachPrintedFixGivesACleanReport(Case racy) throws SQLException {
    Run before = record(racy.program);
    if (before.races().findings().isEmpty()) {
      assertEachFixRemovesTheHazard(racy, before);
      return;
    }
    String report = before.races().toString();

    List<Fix> fixes = before.races().findings().get(0).advice().fixes();
    assertThat(fixes).as(report).extracting(Fix::kind).containsAll(racy.remedies);

    // The report wraps long lines, and numbers the fixes.
    String[] printed =
        report
            .split("(?m)^2\\. ", -1)[0]
            .replaceAll("\n {9}(?=\\S)", " ")
            .split("(?m)^ {4}\\d\\. ", -1);
    assertThat(printed).as(report).hasSize(1 + fixes.size());
    for (int number = 1; number < printed.length; number++) {
      Run after = record(edited(racy.program, printed[number]));
      assertThat(after.races().verdict())
          .as("after fix %d of%n%s%n%s", number, report, after.races())
          .isEqualTo(Verdict.CLEAN);
      assertThat(after.rows()).isEqualTo(before.rows());
    }
  }

  private static void assertEachFixRemovesTheHazard(Case racy, Run before) throws SQLException {
    Hazard hazard = before.races().hazards().get(0);
    assertThat(hazard.advice().fixes()).extracting(Fix::kind).containsAll(racy.remedies);
    for (Fix fix : hazard.advice().fixes()) {
      Program edited = racy.program;
      for (Fix.Edit edit : fix.edits()) {
        edited = edited.with(edit.before(), edit.after());
      }
      Run after = record(edited);
      assertThat(after.races().verdict())
          .as("after %s%n%s", fix, after.races())
          .isEqualTo(Verdict.CLEAN);
      assertThat(after.races().hazards()).extracting(Hazard::kind).doesNotContain(hazard.kind());
      assertThat(after.rows()).isEqualTo(before.rows());
    }
  }

  private static Program edited(Program program, String advice) {
    Program edited = program;
    for (MatchResult edit : EDIT.matcher(advice).results().toList()) {
      edited = edited.with(edit.group(1), edit.group(2));
    }
    return edited;
  }

  private static Run record(Program program) throws SQLException {
    TestServer server = TestServer.shared();
    try (TestDatabase database =
            server.createDatabase(program.migrations().toArray(String[]::new));
        Recording recording =
            Recording.start(database.jdbcUrl("mariadb"), server.user(), server.password())) {
      program.run(recording.jdbcUrl());
      return new Run(
          recording.predict(),
          List.of(
              database.query("SELECT * FROM account ORDER BY id"),
              database.query("SELECT * FROM profile ORDER BY id"),
              database.query("SELECT * FROM `order` ORDER BY id")));
    }
  }
}
