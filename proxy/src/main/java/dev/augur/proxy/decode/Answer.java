package dev.augur.proxy.decode;

import dev.augur.proxy.session.SessionState;
import dev.augur.trace.Response;
import java.util.List;

/** One of the server's answers, with the status flags that came with it. */
record Answer(Response response, int status) {
  static Answer unseen(String reason) {
    return new Answer(new Response.Unseen(reason), SessionState.NO_STATUS);
  }

  /** The answers of one statement as one. */
  static Answer joined(List<Answer> results) {
    Answer last = results.get(results.size() - 1);
    if (results.size() == 1) {
      return last;
    }
    List<Response> parts = results.stream().map(Answer::response).toList();
    for (Response part : parts) {
      if (part instanceof Response.Unseen) {
        return new Answer(part, last.status());
      }
    }
    return new Answer(new Response.Several(parts), last.status());
  }
}
