package dev.augur.cli.saved;

import dev.augur.cli.report.Analysis;
import dev.augur.cli.report.Seal;
import dev.augur.confirm.result.Confirmed;
import dev.augur.predictor.result.Prediction;
import dev.augur.trace.Cell;
import dev.augur.trace.InputException;
import dev.augur.trace.file.TraceFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.List;

/**
 * A saved analysis is masked and has no starting rows, but a replay needs both. So it carries them
 * encrypted, and only its trace opens them.
 */
final class Seals {
  private Seals() {}

  /** With a seal, if it was read from a file that can be read again. */
  static Analysis sealed(Analysis analysis) {
    String file = analysis.origin().file();
    if (file == null || !Files.isRegularFile(Path.of(file))) {
      return analysis;
    }
    Prediction result = analysis.result();
    try {
      TraceKey key = TraceKey.of(Path.of(file));
      byte[] box =
          result.findings().isEmpty() && result.hazards().isEmpty()
              ? new byte[0]
              : key.lock(RecordCodec.encode(new Confirmed(result, analysis.confirmations())));
      Seal seal = new Seal(key.checksum(), new Cell.Bytes(box));
      return analysis.from(new Analysis.Origin(null, analysis.origin().secrets(), seal));
    } catch (IOException failure) {
      throw new InputException(file + ": " + TraceFiles.cause(failure), failure);
    } catch (GeneralSecurityException absent) {
      throw new IllegalStateException("every JDK has SHA-256 and AES", absent);
    }
  }

  /** The trace is looked for where it was, and then beside the report. */
  static Analysis opened(Analysis analysis, Path report) {
    Seal seal = analysis.origin().seal();
    if (seal == null) {
      throw new InputException(report + ": was not made from a trace file, and this needs one");
    }
    Path recorded = Path.of(analysis.trace());
    List<Path> places =
        List.of(recorded, report.resolveSibling(recorded.getFileName())).stream()
            .filter(Files::isRegularFile)
            .toList();
    try {
      for (Path place : places) {
        TraceKey key = TraceKey.of(place);
        if (key.checksum().equals(seal.checksum())) {
          byte[] box = seal.box().bytes();
          Analysis whole =
              box.length == 0
                  ? analysis
                  : analysis.confirmed(RecordCodec.decode(key.unlock(box), Confirmed.class));
          return whole.from(new Analysis.Origin(place.toString(), List.of(), null));
        }
      }
    } catch (IOException failure) {
      throw new InputException(recorded + ": " + TraceFiles.cause(failure), failure);
    } catch (GeneralSecurityException damaged) {
      throw new InputException(report + ": its saved analysis is damaged", damaged);
    }
    throw new InputException(
        places.isEmpty()
            ? report + ": this needs its trace, " + recorded + "; put that beside the report"
            : places.get(0) + ": is not the recording that " + report + " was made from");
  }
}
