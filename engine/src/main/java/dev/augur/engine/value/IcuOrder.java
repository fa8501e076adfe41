package dev.augur.engine.value;

import com.ibm.icu.text.Collator;
import com.ibm.icu.text.RuleBasedCollator;
import com.ibm.icu.util.ULocale;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A Unicode collation that tells accents or case apart, or that follows one language's rules. */
final class IcuOrder implements StringOrder {
  private final String rules;
  private final boolean padsSpace;
  private volatile @Nullable Collator collator;

  IcuOrder(String rules, boolean padsSpace) {
    this.rules = rules;
    this.padsSpace = padsSpace;
  }

  @Override
  public int compare(String left, String right) {
    return collator().compare(trimmed(left), trimmed(right));
  }

  @Override
  public String key(String text) {
    return new String(
        collator().getCollationKey(trimmed(text)).toByteArray(), StandardCharsets.ISO_8859_1);
  }

  private String trimmed(String text) {
    return padsSpace ? Collation.withoutPadding(text) : text;
  }

  private Collator collator() {
    Collator known = collator;
    if (known != null) {
      return known;
    }
    RuleBasedCollator made = (RuleBasedCollator) Collator.getInstance(locale());
    boolean accents = rules.contains("_as_");
    boolean cases = rules.endsWith("_cs");
    made.setStrength(!accents ? Collator.PRIMARY : cases ? Collator.TERTIARY : Collator.SECONDARY);
    made.setCaseLevel(cases && !accents);
    made.setUpperCaseFirst(false);
    collator = made.freeze();
    return made;
  }

  /** MySQL's 0900 collations name a language by its code, and the others by its English name. */
  private ULocale locale() {
    String language =
        rules.replaceAll("_?(uca1400|0900)|_a[is]|_c[is]$", "").replaceFirst("^_", "");
    return switch (language) {
      case "" -> ULocale.ROOT;
      case "german2", "de_pb" -> new ULocale("de@collation=phonebook");
      case "spanish2", "es_trad" -> new ULocale("es@collation=traditional");
      default -> {
        for (String code : Locale.getISOLanguages()) {
          if (code.equals(language)
              || Locale.forLanguageTag(code)
                  .getDisplayLanguage(Locale.ENGLISH)
                  .equalsIgnoreCase(language)) {
            yield new ULocale(code);
          }
        }
        throw new NotModelled("a collation of the kind " + rules);
      }
    };
  }
}
