package dev.augur.engine.bind.syntax;

import dev.augur.engine.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The atoms of one statement's skeletons, and the literals on whose values its syntax depends. */
final class Atoms {
  private static final Pattern REFERENCE = Pattern.compile("\\bn\\d+\\b");

  private final List<Atom> atoms = new ArrayList<>();
  private final IntFunction<Value> pin;
  private int addedParentheses;
  private SelectOptions lastSelect = new SelectOptions();

  Atoms(IntFunction<Value> pin) {
    this.pin = pin;
  }

  /** The name by which the skeleton refers to the atom. */
  String add(Atom atom) {
    atoms.add(atom);
    return "n" + (atoms.size() - 1);
  }

  String name(String text) {
    return add(new Atom.Name(text, new ArrayList<>()));
  }

  String term(Term term) {
    return add(new Atom.Terms(List.of(term)));
  }

  String call(String name, String detail, String... arguments) {
    return add(new Atom.Callee(name, detail)) + "(" + String.join(",", arguments) + ")";
  }

  <T extends Atom> T get(String reference, Class<T> kind) {
    Atom atom = find(reference);
    if (!kind.isInstance(atom)) {
      throw Conversion.unparsable(written(reference));
    }
    return kind.cast(atom);
  }

  @Nullable Atom find(String reference) {
    return reference.startsWith("n") ? atoms.get(Integer.parseInt(reference.substring(1))) : null;
  }

  String text(String reference) {
    return get(reference, Atom.Name.class).text();
  }

  /** A part of the skeleton with the names that the statement has. */
  String written(String skeleton) {
    return REFERENCE
        .matcher(skeleton)
        .replaceAll(
            reference -> {
              Atom atom = find(reference.group());
              return Matcher.quoteReplacement(
                  atom instanceof Atom.Name name
                      ? name.text()
                      : atom instanceof Atom.Callee callee ? callee.name() : "...");
            })
        .replaceAll("\\?\\d+", "?");
  }

  Atom.Name lastName() {
    return get("n" + Math.max(0, atoms.size() - 1), Atom.Name.class);
  }

  /** What a locking clause after a query in parentheses belongs to. */
  SelectOptions lastSelect() {
    return lastSelect;
  }

  void closed(SelectOptions select) {
    lastSelect = select;
  }

  Value pin(int slot) {
    return pin.apply(slot);
  }

  void countNesting() {
    Piece.checkDepth(++addedParentheses);
  }
}
