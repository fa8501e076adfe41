package dev.augur.benchmarks;

import dev.augur.benchmarks.workload.Checkout;
import dev.augur.benchmarks.workload.Client;
import dev.augur.benchmarks.workload.Workload;
import dev.augur.benchmarks.workload.Workload.Turn;
import dev.augur.proxy.Recorder;
import dev.augur.proxy.RecorderOptions;
import dev.augur.testkit.TestDatabase;
import dev.augur.testkit.TestServer;
import dev.augur.trace.text.Spelling;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;

/**
 * A run of a workload on the test server.
 *
 * @param concurrent whether each session has a thread, rather than taking turns in a seeded order
 */
record WorkloadRun(
    String name, Workload workload, int sessions, int perSession, int seed, boolean concurrent) {
  static final int PAPER_SESSIONS = 3;
  static final int PAPER_SEEDS = 10;
  static final List<Integer> PAPER_UNITS_PER_SESSION = List.of(4, 8);

  static WorkloadRun of(ScalableWorkload model, int scale, int sessions, int perSession, int seed) {
    String name = Spelling.of(model) + "-" + sessions + "x" + perSession;
    return new WorkloadRun(name, model.at(scale), sessions, perSession, seed, false);
  }

  static WorkloadRun of(Checkout scenario) {
    return new WorkloadRun(Spelling.of(scenario), scenario, 2, 1, 1, false);
  }

  WorkloadRun concurrently() {
    return new WorkloadRun(name + "-concurrent", workload, sessions, perSession, seed, true);
  }

  /** Records into a new file, and returns the time that the clients took. */
  Duration record(Path trace) throws SQLException {
    TestServer server = TestServer.shared();
    try (TestDatabase database = load();
        Recorder recorder =
            Recorder.start(
                RecorderOptions.of(
                    server.host(),
                    server.port(),
                    server.user(),
                    server.password(),
                    trace,
                    database.name()))) {
      return play(database, recorder.port());
    }
  }

  TestDatabase load() throws SQLException {
    TestDatabase database = TestServer.shared().createDatabase();
    try (Client client = new Client(database.connect())) {
      workload.load(client);
    }
    return database;
  }

  /** Runs every unit through the proxy on a loopback port, and returns the time that it took. */
  Duration play(TestDatabase database, int port) throws SQLException {
    List<Client> clients = new ArrayList<>();
    for (int session = 0; session < sessions; session++) {
      clients.add(new Client(database.server().connect("127.0.0.1:" + port, database.name())));
    }
    List<Turn> turns = turns();
    long start = System.nanoTime();
    if (concurrent) {
      CompletableFuture.allOf(
              clients.stream()
                  .map(
                      client ->
                          CompletableFuture.runAsync(
                              () ->
                                  turns.stream()
                                      .filter(turn -> clients.get(turn.session()) == client)
                                      .forEach(turn -> take(client, turn)),
                              task -> new Thread(task).start()))
                  .toArray(CompletableFuture<?>[]::new))
          .join();
    } else {
      turns.forEach(turn -> take(clients.get(turn.session()), turn));
    }
    Duration taken = Duration.ofNanos(System.nanoTime() - start);
    for (Client client : clients) {
      client.close();
    }
    return taken;
  }

  private List<Turn> turns() {
    Random random = new Random(seed);
    List<Integer> order = new ArrayList<>();
    for (int session = 0; session < sessions; session++) {
      order.addAll(Collections.nCopies(perSession, session));
    }
    Collections.shuffle(order, random);
    int[] taken = new int[sessions];
    List<Turn> turns = new ArrayList<>();
    for (int session : order) {
      turns.add(
          new Turn(
              session, turns.size(), taken[session]++, perSession, new Random(random.nextLong())));
    }
    return turns;
  }

  private void take(Client client, Turn turn) {
    try {
      try {
        workload.run(client, turn);
      } catch (SQLTransactionRollbackException deadlock) {
        client.rollback();
      }
    } catch (SQLException failure) {
      throw new IllegalStateException(name + " failed in unit " + turn.number(), failure);
    }
  }
}
