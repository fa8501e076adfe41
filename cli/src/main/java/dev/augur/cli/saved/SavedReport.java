package dev.augur.cli.saved;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.augur.cli.policy.Policy;
import dev.augur.cli.report.Analysis;
import dev.augur.cli.report.Report;
import dev.augur.cli.report.Sources;
import dev.augur.cli.text.JsonHeader;
import dev.augur.cli.text.Records;
import dev.augur.predictor.result.Account;
import dev.augur.predictor.result.Statistics;
import dev.augur.predictor.result.UnitAccount;
import dev.augur.predictor.result.Witness;
import dev.augur.replay.ReplayResult;
import dev.augur.trace.InputException;
import dev.augur.trace.Server;
import dev.augur.trace.Trace;
import dev.augur.trace.file.TraceFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All that a {@link Report} is made from, as the text of a JSON report's {@code saved} key. */
public record SavedReport(
    Report.Question question,
    List<Analysis> analyses,
    Policy policy,
    Map<String, ReplayResult> replays,
    Sources sources) {
  public static final String FORMAT = "augur-report";
  public static final String KEY = "saved";

  private static final Trace NO_TRACE =
      new Trace(new Server("", Map.of(), Map.of(), 0), List.of(), List.of(), true);

  /**
   * The report with what ties it to its traces, which must be done before it is masked.
   *
   * @param statistics whether to keep the times, which differ from run to run
   */
  public static Report sealed(Report report, boolean statistics) {
    List<Analysis> sealed =
        Records.rewrite(report.analyses(), part -> slim(part, statistics)).stream()
            .map(Seals::sealed)
            .toList();
    return report.with(sealed, report.policy());
  }

  /** The text to save of a report that was sealed and then masked. */
  public static String text(Report masked) throws IOException {
    SavedReport saved =
        new SavedReport(
            masked.question(),
            Records.rewrite(
                masked.analyses(),
                part ->
                    part instanceof Trace
                        ? NO_TRACE
                        : part instanceof Witness.Step || part instanceof Account ? part : null),
            masked.policy(),
            masked.replays(),
            masked.sources());
    return layout() + Base64.getEncoder().encodeToString(RecordCodec.encode(saved));
  }

  /** A report only counts the units, and nothing starts from a witness's HTTP requests. */
  private static @Nullable Object slim(Object part, boolean statistics) {
    if (part instanceof UnitAccount unit) {
      return new UnitAccount("", null, 0, false, unit.standing(), unit.reason());
    }
    if (part instanceof Trace trace) {
      return new Trace(trace.server(), trace.databases(), trace.events(), trace.finished());
    }
    if (part instanceof Witness.Step) {
      return part;
    }
    return part instanceof Statistics && !statistics
        ? Records.rewrite(part, SavedReport::zero)
        : null;
  }

  private static @Nullable Object zero(Object figure) {
    if (figure instanceof Long) {
      return 0L;
    }
    return figure instanceof Duration ? Duration.ZERO : null;
  }

  private static String layout() {
    return RecordCodec.layout(SavedReport.class) + ":";
  }

  /** Whether the file is a JSON report rather than a trace, which names its format at once. */
  public static boolean isOne(Path file) {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(256), ISO_8859_1).contains('"' + FORMAT + '"');
    } catch (IOException failure) {
      throw new InputException(file + ": " + TraceFiles.cause(failure), failure);
    }
  }

  public static SavedReport read(Path file) {
    Map<String, String> header;
    try (InputStream in = Files.newInputStream(file)) {
      header = JsonHeader.of(in);
    } catch (JsonProcessingException malformed) {
      throw new InputException(file + ": " + JsonHeader.problem(malformed), malformed);
    } catch (IOException failure) {
      throw new InputException(file + ": " + TraceFiles.cause(failure), failure);
    }
    if (!FORMAT.equals(header.get("format"))) {
      throw new InputException(
          file + ": not a JSON report; 'augur predict TRACE -o report.json' writes one");
    }
    String text = header.getOrDefault(KEY, "").strip();
    String layout = layout();
    if (!text.startsWith(layout)) {
      throw new InputException(
          "%s: holds no analysis that this Augur can read (Augur %s wrote it); predict again"
              .formatted(file, header.get("augur")));
    }
    try {
      byte[] bytes = Base64.getDecoder().decode(text.substring(layout.length()));
      return RecordCodec.decode(bytes, SavedReport.class);
    } catch (IOException | IllegalArgumentException damaged) {
      throw new InputException(file + ": its saved analysis is damaged; predict again", damaged);
    }
  }

  /** With its secrets and whole witnesses, for which it needs its traces. */
  public SavedReport opened(Path file) {
    List<Analysis> whole = analyses.stream().map(one -> Seals.opened(one, file)).toList();
    return new SavedReport(question, whole, policy, replays, sources);
  }

  public Report under(Policy other) {
    return Report.of(question, analyses, other).withReplays(replays).withSources(sources);
  }
}
