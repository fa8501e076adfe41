package dev.augur.cli.report;

import dev.augur.cli.policy.Policy;
import dev.augur.predictor.result.Account;
import dev.augur.predictor.result.Advice;
import dev.augur.predictor.result.Anomaly;
import dev.augur.predictor.result.CodeSite;
import dev.augur.predictor.result.Coverage;
import dev.augur.predictor.result.Damage;
import dev.augur.predictor.result.DamagedRow;
import dev.augur.predictor.result.DangerousStructure;
import dev.augur.predictor.result.Edge;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Fix;
import dev.augur.predictor.result.Hazard;
import dev.augur.predictor.result.Incompleteness;
import dev.augur.predictor.result.Prediction;
import dev.augur.predictor.result.Rank;
import dev.augur.predictor.result.Search;
import dev.augur.predictor.result.Statistics;
import dev.augur.predictor.result.UnmodelledShape;
import dev.augur.predictor.result.Witness;
import dev.augur.trace.Cell;
import dev.augur.trace.Frame;
import dev.augur.trace.IsolationLevel;
import dev.augur.trace.Response;
import dev.augur.trace.Server;
import dev.augur.trace.Trace;
import dev.augur.trace.WebRequest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Results made up for rendering, so that these tests do not move with the predictor's wording. */
public final class Samples {
  /** What a terminal, a browser, an XML parser or a SARIF viewer would act on. */
  static final String MARKUP =
      "\033[2J\u009b\u202e\0\ud800\r\n]]>\"'<img src=x onerror=alert(1)></script>{0}[a](1)";

  private static final Response DONE = new Response.Count(0, 0);
  private static final Response ONE = new Response.Count(1, 0);

  private Samples() {}

  public static Report report(Policy policy, Prediction... results) {
    List<Analysis> analyses = new ArrayList<>();
    for (Prediction result : results) {
      analyses.add(new Analysis("trace" + (analyses.size() + 1) + ".json", result));
    }
    return Report.of(Report.Question.PREDICT, analyses, policy);
  }

  public static Prediction found(Finding... findings) {
    return prediction(List.of(findings), List.of(), List.of());
  }

  public static Prediction prediction(
      List<Finding> findings,
      List<Hazard> hazards,
      List<UnmodelledShape> unmodelled,
      Incompleteness.Cause... causes) {
    Duration second = Duration.ofSeconds(1);
    return new Prediction(
        findings,
        hazards,
        Arrays.stream(causes)
            .map(cause -> new Incompleteness(cause, "Something was left out.", "Record again."))
            .toList(),
        unmodelled,
        List.of(),
        new Coverage(1204, 1204 - 3L * unmodelled.size()),
        new Search(
            "repeatable-read", 2, 1, true, 3, 4, "Every interleaving of 2 units.", Account.NONE),
        new Statistics(120, 2, second, second, 6, second, second.multipliedBy(4)));
  }

  public static Finding lostUpdate(String fingerprint, Rank rank) {
    return lostUpdate(site(fingerprint, List.of("account"), List.of()), rank, "");
  }

  /** With {@code extra} at the end of every text that a recording can reach. */
  public static Finding lostUpdate(CodeSite site, Rank rank, String extra) {
    String read = "SELECT balance FROM account WHERE id = 1" + extra;
    List<String> balance = List.of("balance" + extra);
    Witness witness =
        witness(
            2,
            extra,
            List.of(
                step(0, "BEGIN", DONE, null, true),
                step(0, read, rows(balance, "100" + extra), rows(balance, "70" + extra), true),
                step(1, "UPDATE account SET balance = 70 WHERE id = 1", ONE, null, true),
                step(0, "UPDATE account SET balance = 50 WHERE id = 1", ONE, null, true),
                step(0, "COMMIT", DONE, null, true)));
    Fix fix =
        new Fix(
            Fix.Kind.LOCKING_READ,
            "Lock the row when reading it." + extra,
            List.of(new Fix.Edit(read, read + " FOR UPDATE")),
            List.of("The second unit waits." + extra));
    return new Finding(
        Anomaly.LOST_UPDATE,
        rank,
        "Stored data goes wrong." + extra,
        "A overwrites what B wrote." + extra,
        new Damage(
            "account.balance ends as 50, and every serial order leaves 20." + extra,
            List.of(
                new DamagedRow(
                    "account" + extra,
                    "id = 1" + extra,
                    List.of("balance" + extra),
                    List.of(new Cell.Text("50" + extra)),
                    List.of(
                        new DamagedRow.Serial("A, then B", List.of(new Cell.Numeric("20"))),
                        new DamagedRow.Serial("B, then A", null))))),
        site,
        2,
        false,
        List.of("A computes 50 from the balance that it read." + extra),
        witness,
        List.of(
            new Edge(0, 1, Edge.Kind.READ_WRITE, 1, 2, "balance" + extra, "A missed B." + extra),
            new Edge(1, 0, Edge.Kind.WRITE_WRITE, 2, 3, "balance", "A overwrote B.")),
        new Advice(List.of(fix), List.of("SERIALIZABLE gives a deadlock." + extra)),
        null,
        List.of());
  }

  public static Finding withVariant(Finding cause, Finding variant) {
    return new Finding(
        cause.anomaly(),
        cause.rank(),
        cause.reason(),
        cause.summary(),
        cause.damage(),
        cause.site(),
        cause.count(),
        cause.certain(),
        cause.assumptions(),
        cause.witness(),
        cause.edges(),
        cause.advice(),
        null,
        List.of(variant));
  }

  /** Three long requests of an ORM's wide statements. */
  static Finding longRequests(String fingerprint) {
    List<String> columns = IntStream.range(0, 90).mapToObj(at -> "column_" + at).toList();
    String read =
        "SELECT `issues`.`"
            + String.join("`, `issues`.`", columns)
            + "` FROM `issues` WHERE `issues`.`id` = 7";
    String[] before = Collections.nCopies(90, "x").toArray(String[]::new);
    String[] after = before.clone();
    before[40] = "long text ".repeat(20) + "old";
    after[40] = "long text ".repeat(20) + "new";
    List<Witness.Step> steps = new ArrayList<>();
    List<Edge> edges = new ArrayList<>();
    for (int unit = 0; unit < 3; unit++) {
      steps.addAll(Collections.nCopies(97, step(unit, "SELECT 1", DONE, null, false)));
      steps.add(step(unit, read, rows(columns, before), rows(columns, after), true));
      steps.add(step(unit, "UPDATE `issues` SET `column_40` = '名前'", ONE, null, true));
      int last = steps.size() - 1;
      edges.add(
          new Edge(unit, (unit + 1) % 3, Edge.Kind.READ_WRITE, last - 1, last, "issues", "Stale."));
    }
    List<String> none = List.of();
    return new Finding(
        Anomaly.WRITE_SKEW,
        Rank.MEDIUM,
        "All pass a check.",
        "Each misses the next one's write.",
        new Damage("All three act.", List.of()),
        new CodeSite(
            fingerprint, none, none, List.of("issues"), List.of("issues.column_40"), none, none),
        3,
        true,
        none,
        witness(3, "", steps),
        edges,
        Advice.NONE,
        new DangerousStructure(0, 1, 2, 1, false),
        List.of());
  }

  public static Hazard hazard(String fingerprint, String extra) {
    Response duplicate = new Response.Failure(1062, "Duplicate entry 'a'" + extra);
    String insert = "INSERT INTO tag VALUES ('a')";
    return new Hazard(
        Hazard.Kind.DUPLICATE_KEY,
        "B inserts the key that A inserted." + extra,
        site(fingerprint, List.of("tag" + extra), List.of()),
        1,
        witness(
            2,
            extra,
            List.of(step(0, insert, ONE, null, true), step(1, insert, duplicate, ONE, true))));
  }

  public static UnmodelledShape unmodelled(String fingerprint, String extra) {
    return new UnmodelledShape(
        fingerprint, "CALL settle(?)" + extra, "a stored procedure" + extra, 3, List.of("ledger"));
  }

  public static CodeSite site(String fingerprint, List<String> tables, List<String> keys) {
    return new CodeSite(
        fingerprint,
        List.of(),
        List.of("SELECT `balance` FROM account WHERE id = ?"),
        tables,
        List.of(),
        keys,
        List.of("app/bank.rb:12"));
  }

  /** Every section of a report, with {@code extra} in all its recorded text. */
  static Report everything(String extra) {
    CodeSite site = site("0a1b2c3d", List.of("account" + extra), List.of());
    return report(
        Policy.DEFAULT,
        prediction(
            List.of(lostUpdate(site, Rank.HIGH, extra)),
            List.of(hazard("4e5f6a7b", extra)),
            List.of(unmodelled("8c9d0e1f", extra)),
            Incompleteness.Cause.UNMODELLED));
  }

  private static Witness witness(int units, String extra, List<Witness.Step> steps) {
    Server server = new Server("8.4.0", Map.of(), Map.of(), 0);
    return new Witness(
        new Trace(server, List.of(), List.of(), true),
        IntStream.range(0, units)
            .mapToObj(
                unit ->
                    new Witness.Unit(
                        Character.toString('A' + unit),
                        "request " + (unit + 1) + extra,
                        unit == 0 ? "app/bank.rb:12" + extra : null,
                        true,
                        List.of(),
                        List.of(),
                        unit,
                        WebRequest.NONE))
            .toList(),
        steps,
        false);
  }

  private static Witness.Step step(
      int unit, String sql, Response response, Response recorded, boolean relevant) {
    IsolationLevel level = IsolationLevel.REPEATABLE_READ;
    return new Witness.Step(
        unit,
        sql,
        "bank",
        level,
        response,
        recorded,
        null,
        0,
        0,
        List.of(),
        relevant,
        Witness.Step.SUPPLIED,
        sql.contains("account")
            ? List.of(
                new Frame("app/bank.rb", sql.startsWith("SELECT") ? 12 : 20, "withdraw"),
                new Frame("app/web.rb", 7, "post"))
            : List.of());
  }

  static Response rows(List<String> columns, String... cells) {
    List<Cell> all = Arrays.stream(cells).<Cell>map(Cell.Text::new).toList();
    return new Response.Rows(
        columns,
        IntStream.range(0, cells.length / columns.size())
            .mapToObj(row -> all.subList(row * columns.size(), (row + 1) * columns.size()))
            .toList());
  }
}
