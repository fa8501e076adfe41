package dev.augur.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Witness;
import dev.augur.replay.plan.ReplayPlan;
import dev.augur.replay.sql.RefusedSql;
import dev.augur.trace.Response;
import dev.augur.trace.text.Lexer;
import dev.augur.trace.text.Printable;
import dev.augur.trace.text.Token;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;

/** A finding as a SQL script that a person follows in one terminal for each unit. */
public final class SqlScript {
  private static final String SET_UP = "set-up";

  private final ReplayPlan plan;
  private final StringBuilder script = new StringBuilder();

  private SqlScript(ReplayPlan plan) {
    this.plan = plan;
  }

  /**
   * @throws Refusal if the finding's SQL cannot be confined to scratch databases
   */
  public static String of(Finding finding) {
    SqlScript writer = new SqlScript(ReplayPlan.of(finding.witness(), Exports.prefix(finding)));
    writer.introduce(finding);
    writer.setUp();
    writer.interleave();
    writer.conclude(finding);
    return writer.script.toString();
  }

  private void introduce(Finding finding) {
    comment("Augur: " + finding.anomaly().title() + " (" + finding.fingerprint() + ")");
    comment(finding.summary());
    comment("");
    comment(
        "Open a terminal with the mysql or mariadb client for the set-up, and one for each unit:");
    plan.lanes()
        .forEach(lane -> comment("  " + lane.unit().name() + ": " + lane.unit().description()));
    comment("Paste each block into the terminal that it names, from top to bottom.");
    if (finding.witness().portable()) {
      comment(Exports.PORTABLE);
    }
  }

  private void setUp() {
    connect(SET_UP);
    statement(ReplayPlan.LOADING);
    plan.databases().forEach(database -> statement(database.create()));
    // The client ends a statement at a semicolon, which a stored program holds.
    boolean delimited = !plan.programs().isEmpty();
    script.append(delimited ? "DELIMITER ;;\n" : "");
    for (String sql : plan.startingState()) {
      statement(delimited ? sql + ";" : sql);
    }
    script.append(delimited ? "DELIMITER ;\n" : "");
  }

  private void connect(String terminal) {
    heading(terminal);
    // Should a later USE fail, what follows it must not reach the terminal's own database.
    statement("USE information_schema");
    statement("SET NAMES utf8mb4");
    plan.settings().forEach(this::statement);
  }

  private void interleave() {
    Set<Integer> connected = new HashSet<>();
    int previous = -1;
    for (ReplayPlan.Action action : plan.actions()) {
      Witness.Step step = action.step();
      ReplayPlan.Lane lane = plan.lanes().get(step.unit());
      if (connected.add(step.unit())) {
        connect(lane.unit().name());
        lane.setUp().forEach(this::statement);
      } else if (step.unit() != previous) {
        heading(lane.unit().name());
      }
      previous = step.unit();
      action.preparation().forEach(this::statement);
      statement(action.sql());
      if (!step.response().equals(new Response.Count(0, 0)) || step.recorded() != null) {
        expect(step, lane.unit().foundRows());
      }
      if (action.isLast()
          && plan.actionsOf(step.unit()).stream().anyMatch(ReplayPlan.Action::asksForNamedLock)) {
        ReplayPlan.RELEASE.forEach(this::statement);
      }
    }
  }

  private void expect(Witness.Step step, boolean foundRows) {
    String note =
        step.serverMadeColumns().isEmpty() ? "" : " (values that the server makes differ)";
    if (foundRows && step.sql().regionMatches(true, 0, "UPDATE", 0, 6)) {
      note = " (under Rows matched)";
    }
    comment("  expect " + ReplayedResponses.describe(step.response()) + note);
    if (step.recorded() != null) {
      comment("  the recording had " + ReplayedResponses.describe(step.recorded()));
    }
  }

  private void conclude(Finding finding) {
    script.append('\n');
    comment("No serial order of the units gives these responses and leaves the same rows:");
    finding.edges().forEach(edge -> comment("  " + edge.because()));
    comment("Close the units' terminals, look at what is left, and clean up.");
    heading(SET_UP);
    plan.inspections().forEach(this::statement);
    comment("  " + finding.damage().sentence());
    plan.databases().forEach(database -> statement("DROP DATABASE " + database.name()));
  }

  private void heading(String terminal) {
    script.append('\n');
    comment("===== Terminal " + terminal + " =====");
  }

  private void comment(String text) {
    script.append(("-- " + Printable.of(text)).strip()).append('\n');
  }

  /** On one line, with nothing that a terminal or the client would act on. */
  private void statement(String sql) {
    int copied = 0;
    List<Token> tokens = Lexer.code(sql, true);
    for (int at = 0; at < tokens.size(); at++) {
      Token token = tokens.get(at);
      boolean shown = token.text().codePoints().allMatch(Printable::isShown);
      if (token.kind() == Token.Kind.STRING && !shown) {
        boolean introduced = at > 0 && tokens.get(at - 1).text().startsWith("_");
        script.append(sql, copied, token.start()).append(spell(token, introduced));
        copied = token.end();
      } else if (!shown || (token.isName() && token.text().contains("\\"))) {
        throw new RefusedSql("A script cannot hold the name " + token.text() + ".");
      }
    }
    script.append(sql, copied, sql.length()).append(";\n");
  }

  private static String spell(Token string, boolean introduced) {
    String escaped = string.text().replace("\t", "\\t").replace("\b", "\\b");
    return escaped.codePoints().allMatch(Printable::isShown)
        ? escaped
        : (introduced ? " x'" : " _utf8mb4 x'")
            + HexFormat.of().formatHex(string.unquoted(true).getBytes(UTF_8))
            + "'";
  }
}
