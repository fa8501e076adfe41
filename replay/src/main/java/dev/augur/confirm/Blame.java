package dev.augur.confirm;

import static java.util.Objects.requireNonNull;

import dev.augur.confirm.compare.Wound;
import dev.augur.confirm.copy.CopiedTable;
import dev.augur.confirm.race.Harm;
import dev.augur.confirm.race.Sent;
import dev.augur.predictor.result.Rank;
import dev.augur.predictor.result.Witness;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says which findings and hazards a harm belongs to. */
record Blame(List<Suspicion> suspicions, Map<Integer, Visit> visits) {
  /**
   * The races that are about the damaged data, and about the statement that damaged it. Failing
   * those, the damage is in a status or in another table than the race, as when one invitation buys
   * two seats: it belongs to the races about the statement that was held. A crash belongs to a
   * hazard first, and other harm to a high or medium finding.
   */
  List<Suspicion> owners(Discovery harm) {
    List<Suspicion> candidates = candidates(harm);
    boolean crash = harm.harm().kind() == Harm.Kind.CRASH;
    List<Suspicion> likelier =
        candidates.stream()
            .filter(
                one ->
                    crash
                        ? one.rank() == null
                        : one.rank() == Rank.HIGH || one.rank() == Rank.MEDIUM)
            .toList();
    return Stream.concat(
            withoutBorrowers(likelier.isEmpty() ? candidates : likelier, harm).stream(),
            suspicions.stream().filter(one -> isAlsoDone(one, harm)))
        .toList();
  }

  /** A high finding says what goes wrong, and has no claim to damage that another foresees. */
  private static List<Suspicion> withoutBorrowers(List<Suspicion> owners, Discovery harm) {
    Wound wound = harm.wound().orElse(null);
    if (wound == null || owners.stream().noneMatch(one -> one.foresees(wound))) {
      return owners;
    }
    return owners.stream()
        .filter(
            one ->
                one.rank() != Rank.HIGH
                    || one.damage().isEmpty()
                    || one.damaged().contains(wound.table().name()))
        .toList();
  }

  /** One order may pass two checks, as of a name and an address, and each is a race of its own. */
  private boolean isAlsoDone(Suspicion suspicion, Discovery harm) {
    return harm.wound().isPresent()
        && isByItsCode(suspicion, harm)
        && harm.harm().wounds().stream().skip(1).anyMatch(suspicion::foresees);
  }

  /** Whether the harm was done by the requests that the finding shows, or others like them. */
  boolean isByItsCode(Suspicion suspicion, Discovery harm) {
    return involves(suspicion.own().subList(0, 1), harm);
  }

  private List<Suspicion> candidates(Discovery harm) {
    List<Suspicion> explaining =
        suspicions.stream()
            .filter(suspicion -> harm.wound().map(suspicion::explains).orElse(true))
            .filter(
                suspicion -> isOf(suspicion, harm) && isAbout(suspicion, harm.harm().cause(), harm))
            .toList();
    // Holding any statement between a stale read and its write does the same harm.
    if (!explaining.isEmpty()
        || suspicions.stream().anyMatch(one -> harm.wound().filter(one::foresees).isPresent())) {
      return explaining;
    }
    Sent held = harm.bout().firstHeld().orElse(null);
    return suspicions.stream()
        .filter(suspicion -> isByItsCode(suspicion, harm) && isAbout(suspicion, held, harm))
        .filter(suspicion -> harm.wound().map(suspicion::mayLeadTo).orElse(true))
        .toList();
  }

  /**
   * Other code than the finding's own must do the damage that it foresees, or it is another fault.
   */
  private boolean isOf(Suspicion suspicion, Discovery harm) {
    return isByItsCode(suspicion, harm)
        || harm.wound()
            .filter(
                wound ->
                    suspicion.foresees(wound)
                        && (involves(suspicion.own(), harm) || suspicion.namesColumnOf(wound)))
            .isPresent();
  }

  /** Of a statement that has changed since the recording, only its table can tell. */
  private boolean isAbout(Suspicion suspicion, @Nullable Sent sent, Discovery harm) {
    if (sent == null) {
      return false;
    }
    String shape = sent.gist().shape();
    boolean recorded =
        harm.requests().stream()
            .flatMap(id -> requireNonNull(visits.get(id)).points().values().stream())
            .anyMatch(point -> point.shape().equals(shape));
    return recorded
        ? suspicion.turnsOn(shape, visits)
        : harm.tablesOf(sent).stream()
            .map(CopiedTable::name)
            .anyMatch(suspicion.site().tables()::contains);
  }

  /** A request that races itself shows the same fault as two that run the same code. */
  private boolean involves(List<Witness> witnesses, Discovery harm) {
    List<String> code = code(harm.requests());
    return witnesses.stream().anyMatch(witness -> code(Suspicion.requests(witness)).equals(code));
  }

  private List<String> code(List<Integer> ids) {
    return ids.stream()
        .map(visits::get)
        .map(visit -> visit == null ? "" : visit.request().route() + visit.writeShapes())
        .sorted()
        .toList();
  }
}
