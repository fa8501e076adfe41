package dev.augur.proxy.owner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.proxy.http.Timetable;
import dev.augur.trace.Context;
import dev.augur.trace.Event;
import dev.augur.trace.IsolationLevel;
import dev.augur.trace.Response;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Each rule where it fires, and where it must not. */
class OwnershipTest {
  private static final String POLL = "SELECT id FROM jobs";
  private static final String READ = "SELECT n FROM stock";
  private static final String WRITE = "UPDATE stock SET n = 1";

  /** Each line is {@code TIME CONNECTION SQL}. Returns a digit for each: its request, or 0. */
  private static String owners(Timetable requests, String... lines) {
    Ownership ownership = new Ownership(requests.turns());
    Set<Integer> inTransaction = new HashSet<>();
    StringBuilder owners = new StringBuilder();
    for (String line : lines) {
      String[] parts = line.split(" ", 3);
      long time = Long.parseLong(parts[0]) * 1000;
      int session = parts[1].charAt(0);
      if (parts[2].equals("BEGIN")) {
        inTransaction.add(session);
      } else if (parts[2].equals("COMMIT") || parts[2].equals("ROLLBACK")) {
        inTransaction.remove(session);
      }
      Context context =
          new Context(
              "d",
              IsolationLevel.READ_COMMITTED,
              true,
              true,
              inTransaction.contains(session),
              null);
      Event.Statement statement =
          new Event.Statement(
              session, time, time, parts[2], List.of(), new Response.Count(0, 0), context);
      owners.append(ownership.assign(owners.length(), statement).request());
    }
    ownership
        .review()
        .forEach(
            (request, positions) ->
                positions.forEach(at -> owners.replace(at, at + 1, request.toString())));
    return owners.toString();
  }

  private static Timetable post(long began, long ended) {
    return new Timetable().request("POST", began, ended);
  }

  @Test
  void cleaningUpAfterTheAnswerIsTheRequestsButATestsOwnQueryIsNot() {
    assertThat(
            owners(post(10, 20), "11 a " + READ, "21 a " + WRITE, "21 b " + READ, "30 a " + READ))
        .isEqualTo("1100");
    assertThat(owners(post(10, 20), "11 a BEGIN", "12 a " + WRITE, "40 a COMMIT")).isEqualTo("111");
  }

  @Test
  void aTransactionFromBeforeStaysOutsideButATestsOwnHoldsItsRequests() {
    assertThat(owners(post(10, 20), "5 w BEGIN", "11 w " + WRITE, "12 w COMMIT")).isEqualTo("000");
    assertThat(
            owners(
                post(10, 20).request("POST", 30, 40),
                "5 a BEGIN",
                "11 a " + READ,
                "25 a " + READ,
                "31 a " + WRITE,
                "50 a ROLLBACK"))
        .isEqualTo("01020");
  }

  @Test
  void aTimerOnTheSharedPoolIsTakenOutButAUseOffItsBeatStays() {
    assertThat(
            owners(
                post(325, 420),
                "0 a " + POLL,
                "100 a " + POLL,
                "200 a " + POLL,
                "300 a " + POLL,
                "330 a " + POLL,
                "400 a " + POLL,
                "410 a " + WRITE,
                "500 a " + POLL))
        .isEqualTo("00001010");
  }

  @Test
  void aTestThatRepeatsTheRequestsOwnQueryIsNoTimer() {
    assertThat(
            owners(
                post(100, 110).request("POST", 300, 310),
                "0 a " + READ,
                "10 a " + READ,
                "20 a " + READ,
                "101 a " + READ,
                "200 a " + READ,
                "301 a " + READ))
        .isEqualTo("000102");
  }

  @Test
  void aLongPollKeepsItsOwnRounds() {
    assertThat(
            owners(
                new Timetable().request("GET", 0, 900).request("POST", 250, 350),
                "1 a " + POLL,
                "101 a " + POLL,
                "201 a " + POLL,
                "260 a " + WRITE,
                "301 a " + POLL,
                "401 a " + POLL))
        .isEqualTo("111211");
  }

  @Test
  void aWorkersConnectionKeepsItsJobs() {
    assertThat(
            owners(
                post(10, 20),
                "1 w " + POLL,
                "11 a " + READ,
                "12 w " + POLL,
                "13 w DELETE FROM jobs",
                "90 w " + POLL))
        .isEqualTo("01000");
  }

  @Test
  void aConnectionThatServesARequestAloneOrLikeAnotherIsNoWorkers() {
    Timetable two = post(10, 20).request("POST", 30, 40);
    assertThat(owners(two, "1 w " + WRITE, "11 a " + READ, "31 w " + WRITE, "90 w " + WRITE))
        .isEqualTo("0120");
    assertThat(
            owners(
                two,
                "1 w " + POLL,
                "11 a " + READ,
                "31 a " + WRITE,
                "32 w " + READ,
                "90 w " + POLL))
        .isEqualTo("01220");
  }

  @Test
  void aSlowRequestThatWakesUpKeepsItsConnectionButOneThatSleepsOnDoesNot() {
    String[] lines = {"1 a " + READ, "21 b " + READ, "22 a " + WRITE};
    assertThat(owners(post(0, 25).request("POST", 20, 30), lines)).isEqualTo("121");
    assertThat(owners(post(0, 99).request("POST", 20, 30), lines)).isEqualTo("122");
  }
}
