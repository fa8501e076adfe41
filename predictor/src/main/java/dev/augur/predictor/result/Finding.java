package dev.augur.predictor.result;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An execution that the isolation level allows and that no serial order of its units explains.
 *
 * @param reason one sentence on why it has its rank
 * @param summary one sentence on how the units interfere
 * @param count how many units of the trace run this code site
 * @param certain whether no statement follows a changed response, so that nothing is assumed about
 *     the application
 * @param assumptions the inferences that it rests on, a sentence each
 * @param edges a cycle of units
 * @param dangerousStructure only under snapshot isolation
 * @param variants other races of the same cause, none of a higher rank. They have no advice and no
 *     variants of their own
 */
public record Finding(
    Anomaly anomaly,
    Rank rank,
    String reason,
    String summary,
    Damage damage,
    CodeSite site,
    int count,
    boolean certain,
    List<String> assumptions,
    Witness witness,
    List<Edge> edges,
    Advice advice,
    @Nullable DangerousStructure dangerousStructure,
    List<Finding> variants) {
  /** How the assumption begins that a unit's copy is someone else's request. */
  public static final String OTHER_ARGUMENTS = "The copy comes with another ";

  public Finding {
    assumptions = List.copyOf(assumptions);
    edges = List.copyOf(edges);
    variants = List.copyOf(variants);
  }

  /** Whether its witness holds a request that was never recorded. */
  public boolean needsOtherArguments() {
    return assumptions.stream().anyMatch(sentence -> sentence.startsWith(OTHER_ARGUMENTS));
  }

  public String fingerprint() {
    return site.fingerprint();
  }

  /** Itself, and then its variants. */
  public List<Finding> withVariants() {
    return Stream.concat(Stream.of(this), variants.stream()).toList();
  }
}
