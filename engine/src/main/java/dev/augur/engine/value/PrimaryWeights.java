package dev.augur.engine.value;

import com.ibm.icu.text.CollationElementIterator;
import com.ibm.icu.text.Collator;
import com.ibm.icu.text.RuleBasedCollator;
import com.ibm.icu.util.ULocale;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;

/** Folds a character by its primary weights in ICU's root collation. First use loads ICU. */
final class PrimaryWeights {
  /** Marks the second half of a weight that ICU splits over two elements. */
  private static final int CONTINUATION = 0xc0;

  private static final String QUOTES = "‘’‚‛“”„‟\u05f3\u05f4";

  private static final RuleBasedCollator ROOT =
      (RuleBasedCollator) Collator.getInstance(ULocale.ROOT);
  private static final TreeMap<Long, Character> ASCII = new TreeMap<>();

  static {
    for (char character = 0; character < 0x80; character++) {
      for (long weight : weights(character)) {
        ASCII.put(weight, Character.toLowerCase(character));
      }
    }
  }

  private PrimaryWeights() {}

  /** Each weight becomes the ASCII character that has it, or sorts just after the one below it. */
  static synchronized String fold(int point) {
    StringBuilder folded = new StringBuilder();
    for (long weight : weights(point)) {
      Long below = ASCII.floorKey(weight);
      folded.append(below == null ? "\t" : ASCII.get(below));
      if (below == null || below != weight) {
        folded.append(Foldings.beyondAscii(weight));
      }
    }
    // ICU takes typographic quotes for plain ones, and the servers do not.
    return QUOTES.indexOf(point) < 0 ? folded.toString() : folded + Foldings.beyondAscii(point);
  }

  private static List<Long> weights(int point) {
    List<Long> weights = new ArrayList<>();
    CollationElementIterator elements = ROOT.getCollationElementIterator(Character.toString(point));
    for (int element = elements.next();
        element != CollationElementIterator.NULLORDER;
        element = elements.next()) {
      long primary = CollationElementIterator.primaryOrder(element);
      if (primary != 0 && (element & CONTINUATION) == CONTINUATION) {
        weights.add(weights.remove(weights.size() - 1) | primary);
      } else if (primary != 0) {
        weights.add(primary << 16);
      }
    }
    return weights;
  }
}
