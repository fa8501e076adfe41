package dev.augur.proxy.http;

/** Requests at times that a test chooses, in milliseconds. They are added as they begin. */
public final class Timetable {
  private final Turnstile turns = new Turnstile(0);

  public Turnstile turns() {
    return turns;
  }

  public Timetable request(String method, long began, long ended) {
    Turn running = turns.openAt(began * 1000);
    if (running != null) {
      running.overtake();
    }
    Turn turn = turns.begin(method.equals("GET"), began * 1000);
    turn.end(ended * 1000);
    turn.close((ended + 2) * 1000);
    return this;
  }
}
