package dev.augur.engine.schema;

/**
 * An index that is not on plain columns: FULLTEXT, SPATIAL, VECTOR or on expressions. No scan uses
 * it, but one that is unique refuses rows.
 *
 * @param kind the word before KEY in its definition, or none
 * @param partsSql what it indexes, without the outer parentheses
 */
public record SpecialIndex(String name, String kind, String partsSql) {
  public boolean unique() {
    return kind.equals("UNIQUE");
  }
}
