package dev.augur.confirm;

import dev.augur.confirm.copy.RecordedPast;
import dev.augur.confirm.race.Arena;
import dev.augur.confirm.race.Verdicts;
import dev.augur.confirm.result.Confirmation;
import dev.augur.confirm.result.Confirmed;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Incompleteness;
import dev.augur.predictor.result.Prediction;
import dev.augur.proxy.RecorderOptions;
import dev.augur.proxy.Upstream;
import dev.augur.trace.InputException;
import dev.augur.trace.Trace;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Asks a running application about the races of its trace. Its methods throw {@link InputException}
 * if the server or the application cannot be used.
 */
public final class Confirmer implements AutoCloseable {
  private final Trace trace;
  private final Arena arena;
  private final RecordedPast past;
  private final Map<Integer, Visit> visits;
  private final InetSocketAddress address;

  /** Makes the scratch databases, and listens for the application's connections. */
  public Confirmer(
      Trace trace,
      Upstream upstream,
      InetSocketAddress listen,
      RecorderOptions.Certificate certificate,
      URI application) {
    if (trace.requests().isEmpty()) {
      throw new InputException(
          "the trace holds no HTTP requests; record it with --app, and send them to the front");
    }
    this.trace = trace;
    arena = new Arena(upstream, trace.databases());
    try {
      past = arena.relive(trace);
      visits = Visit.all(trace, application, arena.links());
      address = arena.listen(listen, certificate);
    } catch (RuntimeException failure) {
      arena.close();
      throw failure;
    }
  }

  /** Where the application is to connect. */
  public InetSocketAddress address() {
    return address;
  }

  /** Whether something takes connections at the application's address. */
  public static boolean isUp(URI application) {
    try {
      Resend.connect(application).close();
      return true;
    } catch (InputException | IOException refused) {
      return false;
    }
  }

  /** Whether it is the whole fingerprint of harm that the model did not propose, now or earlier. */
  public static boolean mayHaveDiscovered(String fingerprint) {
    return Discovery.isWhole(fingerprint);
  }

  public Confirmed confirm(Prediction prediction, ConfirmOptions options) {
    // An application may create its tables anew when it starts.
    arena.followSchema();
    Blame blame = new Blame(Suspicion.all(prediction), visits);
    Doorway doorway = new Doorway(arena, past, visits.values(), address);
    Inquiry inquiry = new Inquiry(arena, past, visits, doorway, blame, options);
    inquiry.run();
    Settlement settlement = new Settlement(blame, inquiry, options);
    Map<String, Confirmation> confirmations = settlement.confirmations();
    List<Finding> findings = new ArrayList<>(prediction.findings());
    for (List<Discovery> group : settlement.unforeseen()) {
      List<Finding> variants =
          group.stream().skip(1).map(one -> one.finding(trace.server(), List.of())).toList();
      findings.add(group.get(0).finding(trace.server(), variants));
      group.forEach(one -> confirmations.put(one.fingerprint(), Verdicts.harm(one.bout())));
    }
    List<String> notes = new ArrayList<>(prediction.notes());
    notes.addAll(arena.notes());
    notes.addAll(inquiry.notes());
    if (past.failures() > 0) {
      notes.add(
          "Of the recorded writes, %d failed in the scratch database.".formatted(past.failures()));
    }
    List<Incompleteness> incomplete = new ArrayList<>(prediction.incomplete());
    incomplete.addAll(inquiry.incomplete());
    return new Confirmed(
        new Prediction(
            findings,
            prediction.hazards(),
            incomplete,
            prediction.unmodelled(),
            notes,
            prediction.statements(),
            prediction.search(),
            prediction.statistics()),
        confirmations);
  }

  @Override
  public void close() {
    arena.close();
  }
}
