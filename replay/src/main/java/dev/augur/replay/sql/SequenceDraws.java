package dev.augur.replay.sql;

import dev.augur.trace.text.Quoting;
import java.util.LinkedHashSet;
import java.util.Set;

/** Keeps {@code NEXTVAL(s)}, {@code NEXT VALUE FOR s} and their like to scratch sequences. */
final class SequenceDraws {
  private SequenceDraws() {}

  static boolean isCall(Code code, int at) {
    return code.isAny(at, "NEXTVAL", "LASTVAL") && code.is(at + 1, "(");
  }

  /** Where the name of a sequence begins, if the token at this index begins a draw; or -1. */
  static int nameAfter(Code code, int at) {
    return isCall(code, at) || (code.is(at, "VALUE") && code.is(at + 1, "FOR")) ? at + 2 : -1;
  }

  /** Gives the names of the sequences, without their databases. */
  static Set<String> confine(Code code, int from, ScratchNames scratch) {
    Set<String> sequences = new LinkedHashSet<>();
    for (int at = from; at < code.size(); at++) {
      int name = nameAfter(code, at);
      if (name < 0) {
        continue;
      }
      if (code.isName(name) && code.is(name + 1, ".")) {
        String database = scratch.of(code.name(name));
        if (database == null) {
          throw code.refusal("uses a sequence of " + code.name(name) + ", which was not recorded");
        }
        code.replace(name, Quoting.name(database));
        name += 2;
      }
      if (!code.isName(name) || code.is(name + 1, ".")) {
        throw code.refusal("uses a sequence in an unknown way");
      }
      sequences.add(code.name(name));
    }
    return sequences;
  }
}
