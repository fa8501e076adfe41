package dev.augur.confirm;

import dev.augur.confirm.race.Verdicts;
import dev.augur.confirm.result.Confirmation;
import dev.augur.confirm.result.Judgement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;

/** The last word on each finding and hazard, and the harms that belong to none. */
record Settlement(Blame blame, Inquiry inquiry, ConfirmOptions options) {
  /** By fingerprint, for those that the user wants to hear of. */
  Map<String, Confirmation> confirmations() {
    IdentityHashMap<Suspicion, Discovery> harmed = new IdentityHashMap<>();
    for (Discovery harm : inquiry.harms()) {
      for (Suspicion owner : owners(harm)) {
        harmed.merge(
            owner, harm, BinaryOperator.maxBy(Comparator.comparing(one -> aptness(one, owner))));
      }
    }
    Map<String, Confirmation> confirmations = new HashMap<>();
    BinaryOperator<Confirmation> worse =
        BinaryOperator.minBy(Comparator.comparing(Confirmation::judgement));
    for (Suspicion suspicion : blame.suspicions()) {
      if (suspicion.isShown(options)) {
        Discovery harm = harmed.get(suspicion);
        confirmations.merge(
            suspicion.site().fingerprint(),
            harm != null ? Verdicts.harm(harm.bout(), suspicion::foresees) : withoutHarm(suspicion),
            worse);
      }
    }
    return confirmations;
  }

  /** Of several harms, the one to show has the finding's damage, and then its requests. */
  private int aptness(Discovery harm, Suspicion owner) {
    int damage =
        harm.wound()
            .map(wound -> owner.namesColumnOf(wound) ? 2 : owner.explains(wound) ? 1 : 0)
            .orElse(0);
    return 2 * damage + (blame.isByItsCode(owner, harm) ? 1 : 0);
  }

  /** A finding is settled by any of its own witnesses, and not by a lower variant. */
  private Confirmation withoutHarm(Suspicion suspicion) {
    if (suspicion.unrecorded()) {
      return Confirmation.of(
          Judgement.NOT_REPEATABLE,
          "It takes two such requests with different values. Record a second, as from another user.");
    }
    List<Confirmation> all =
        suspicion.own().stream().map(witness -> inquiry.withoutHarm(suspicion, witness)).toList();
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

  private List<Suspicion> owners(Discovery harm) {
    return inquiry.owners(harm);
  }
}
