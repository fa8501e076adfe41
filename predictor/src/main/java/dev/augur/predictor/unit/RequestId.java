package dev.augur.predictor.unit;

import dev.augur.predictor.rerun.Step;
import dev.augur.trace.WebRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The request that a statement is known to belong to.
 *
 * @param web the id that the HTTP front gave it, or {@link WebRequest#NONE}
 * @param tag what a comment or a marker calls it; empty for an HTTP request
 */
record RequestId(int web, String tag) {
  static RequestId tagged(String tag) {
    return new RequestId(WebRequest.NONE, tag);
  }

  /** The HTTP front's word comes first, then {@code request_id}, then {@code traceparent}. */
  static @Nullable RequestId of(Step step) {
    if (step.statement().request() != WebRequest.NONE) {
      return new RequestId(step.statement().request(), "");
    }
    List<String> comments = step.bound().comments();
    if (comments.isEmpty()) {
      return null;
    }
    String request = Tags.value(comments, "request_id");
    String parent = request == null ? Tags.value(comments, "traceparent") : null;
    if (parent == null) {
      return request == null ? null : tagged(request);
    }
    // W3C Trace Context: version, trace id, parent id and flags. A trace id of zeros means none.
    int start = parent.indexOf('-') + 1;
    int end = parent.indexOf('-', start);
    String trace = end < 0 ? "" : parent.substring(start, end);
    return trace.chars().allMatch(digit -> digit == '0') ? null : tagged(trace);
  }

  /** Its first statement on tables decides: a pool may send BEGIN before any request has come. */
  static @Nullable RequestId of(Transaction transaction) {
    RequestId found = of(transaction.firstOnTables());
    for (int at = 0;
        found == null && transaction.hasComments() && at < transaction.steps.size();
        at++) {
      Step step = transaction.steps.get(at);
      boolean tags =
          step.statement().request() == WebRequest.NONE
              && Marker.in(step.bound().comments()) == null;
      found = tags ? of(step) : null;
    }
    return found;
  }

  boolean isWeb() {
    return web != WebRequest.NONE;
  }
}
