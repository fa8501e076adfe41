package dev.augur.confirm;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Which races to try.
 *
 * @param shown whether the user wants to hear of the finding or hazard with this fingerprint
 * @param only if not empty, the starts of the only fingerprints to try
 * @param pairs how many pairs of requests to race besides those that the model proposed
 * @param progress hears what is being done
 */
public record ConfirmOptions(
    Predicate<String> shown, List<String> only, int pairs, Consumer<String> progress) {
  public static final int DEFAULT_PAIRS = 200;
}
