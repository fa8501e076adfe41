package dev.augur.engine.bind.syntax;

import java.util.List;

/** What a numbered name in a skeleton stands for. */
sealed interface Atom permits Atom.Name, Atom.Callee, Atom.Terms, SelectOptions {
  /** A name as written, with the index hints that follow it. */
  record Name(String text, List<FromSyntax.IndexHint> hints) implements Atom {}

  /** A function or a special form, as a {@link Term.Call} names it. */
  record Callee(String name, String detail) implements Atom {}

  /** Terms that need no parsing, such as a list of literals. */
  record Terms(List<Term> terms) implements Atom {}
}
