package dev.augur.confirm;

import dev.augur.confirm.copy.CopiedTable;
import dev.augur.confirm.race.Verdicts;
import dev.augur.confirm.result.Confirmation;
import dev.augur.confirm.result.Judgement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;

/** Says which finding or hazard each harm belongs to, and which belongs to none. */
record Settlement(List<Suspicion> suspicions, Inquiry inquiry, ConfirmOptions options) {
  /** By fingerprint, for those that the user wants to hear of. */
  Map<String, Confirmation> confirmations() {
    IdentityHashMap<Suspicion, Discovery> harmed = new IdentityHashMap<>();
    for (Discovery harm : inquiry.harms()) {
      owners(harm).forEach(owner -> harmed.putIfAbsent(owner, harm));
    }
    Map<String, Confirmation> confirmations = new HashMap<>();
    BinaryOperator<Confirmation> worse =
        BinaryOperator.minBy(Comparator.comparing(Confirmation::judgement));
    for (Suspicion suspicion : suspicions) {
      if (suspicion.isShown(options)) {
        Discovery harm = harmed.get(suspicion);
        confirmations.merge(
            suspicion.site().fingerprint(),
            harm != null ? Verdicts.harm(harm.bout()) : withoutHarm(suspicion),
            worse);
      }
    }
    return confirmations;
  }

  /** One variant that cannot be sent does not unsettle a finding whose others were tried. */
  private Confirmation withoutHarm(Suspicion suspicion) {
    List<Confirmation> all = suspicion.witnesses().stream().map(inquiry::withoutHarm).toList();
    return all.stream()
        .filter(one -> one.judgement() != Judgement.NOT_REPEATABLE)
        .min(Comparator.comparing(Confirmation::judgement))
        .orElse(all.get(0));
  }

  /**
   * The harms that belong to no finding, without repeats. Those with the same damage are together.
   */
  List<List<Discovery>> unforeseen() {
    List<List<Discovery>> groups = new ArrayList<>();
    for (Discovery harm : inquiry.harms()) {
      if (owners(harm).isEmpty()
          && inquiry.harms().stream()
              .noneMatch(other -> other.covers(harm) && !owners(other).isEmpty())
          && groups.stream().flatMap(List::stream).noneMatch(other -> other.covers(harm))) {
        groups.stream()
            .filter(group -> group.get(0).hasDamageOf(harm))
            .findFirst()
            .ifPresentOrElse(
                group -> group.add(harm), () -> groups.add(new ArrayList<>(List.of(harm))));
      }
    }
    return groups;
  }

  /**
   * The races of the same requests that are about the damaged data. Failing those, the damage is in
   * another table than the race, as when one invitation buys two seats: it belongs to the races
   * about the statement that was held.
   */
  private List<Suspicion> owners(Discovery harm) {
    List<Suspicion> related =
        suspicions.stream().filter(suspicion -> involves(suspicion, harm)).toList();
    List<Suspicion> explaining =
        related.stream()
            .filter(suspicion -> harm.wound().filter(suspicion::explains).isPresent())
            .toList();
    if (!explaining.isEmpty()) {
      return explaining;
    }
    Set<CopiedTable> tables = new HashSet<>(harm.tablesOf(harm.bout().firstHeld().orElse(null)));
    if (harm.wound().isPresent()) {
      tables.removeAll(harm.tables());
    } else {
      tables.addAll(harm.tables());
    }
    return related.stream()
        .filter(
            suspicion ->
                tables.stream().map(CopiedTable::name).anyMatch(suspicion.tables()::contains))
        .toList();
  }

  /** A request that races itself shows the same fault as two that run the same code. */
  private boolean involves(Suspicion suspicion, Discovery harm) {
    List<String> code = inquiry.code(harm.requests());
    return suspicion.witnesses().stream()
        .anyMatch(witness -> inquiry.code(Suspicion.requests(witness)).equals(code));
  }
}
