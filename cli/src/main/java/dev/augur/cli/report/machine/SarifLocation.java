package dev.augur.cli.report.machine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.augur.cli.report.Sources;
import dev.augur.cli.text.JsonObject;
import dev.augur.trace.Frame;
import java.net.URLEncoder;
import java.util.List;

/** Where a SARIF viewer puts a result, by a path that is relative to the project. */
final class SarifLocation {
  private SarifLocation() {}

  /** At the first frame, or else at the trace. */
  static JsonObject of(List<Frame> frames, String trace, Sources sources) {
    Frame frame = frames.isEmpty() ? new Frame(trace, 1, "") : frames.get(0);
    String uri =
        URLEncoder.encode(sources.path(frame.path()), UTF_8)
            .replace("+", "%20")
            .replace("%2F", "/");
    return new JsonObject()
        .put(
            "physicalLocation",
            new JsonObject()
                .put("artifactLocation", new JsonObject().put("uri", uri))
                .put("region", new JsonObject().put("startLine", Math.max(1, frame.line()))));
  }
}
