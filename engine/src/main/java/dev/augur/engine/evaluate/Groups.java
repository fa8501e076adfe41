package dev.augur.engine.evaluate;

import dev.augur.engine.sql.Query;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** {@code GROUP BY} and aggregates. Groups come in the order of their first rows. */
final class Groups {
  /** Picks the member of a group from which columns that are not aggregated are read. */
  interface Chooser {
    /** Whether the current rows will do. If no member's will, the first member is taken. */
    boolean accepts();
  }

  static final Chooser FIRST_MEMBER = () -> true;

  private Groups() {}

  static void run(Evaluation run, Query.Block block, Chooser chooser, Next next) {
    Map<List<Object>, Group> groups = new LinkedHashMap<>();
    Group whole = block.groupBy().isEmpty() ? new Group(block) : null;
    if (whole != null) {
      groups.put(List.of(), whole);
    }
    Joins.run(
        run,
        block.plan(),
        () -> {
          Group group =
              whole != null
                  ? whole
                  : groups.computeIfAbsent(
                      Keys.of(block.groupBy(), run.evaluate(block.groupBy())),
                      key -> new Group(block));
          group.add(run, chooser != FIRST_MEMBER);
          return !block.plan().firstRowSuffices() || group.folds[0].result().isNull();
        });
    for (Group group : groups.values()) {
      group.makeCurrent(run, chooser);
      if (!next.proceed()) {
        return;
      }
    }
  }

  private static final class Group {
    private final Query.Block block;
    private final List<Evaluation.Frame> members = new ArrayList<>(1);
    private final Fold[] folds;

    Group(Query.Block block) {
      this.block = block;
      folds = new Fold[block.aggregates().size()];
      for (int at = 0; at < folds.length; at++) {
        folds[at] = new Fold(block.aggregates().get(at));
      }
    }

    void add(Evaluation run, boolean keepsEveryMember) {
      if (keepsEveryMember || members.isEmpty()) {
        members.add(run.frame());
      }
      for (Fold fold : folds) {
        fold.add(run);
      }
    }

    void makeCurrent(Evaluation run, Chooser chooser) {
      Row[] results = new Row[folds.length];
      for (int at = 0; at < folds.length; at++) {
        results[at] = Row.of(folds[at].result());
      }
      if (members.isEmpty()) {
        block.sources().forEach(source -> run.setRow(source.id(), null));
        members.add(run.frame());
      }
      for (Evaluation.Frame member : members) {
        restore(run, member, results);
        if (chooser.accepts()) {
          return;
        }
      }
      restore(run, members.get(0), results);
    }

    private void restore(Evaluation run, Evaluation.Frame member, Row[] results) {
      run.restore(member);
      for (int at = 0; at < results.length; at++) {
        run.setRow(block.aggregates().get(at).slot(), results[at]);
      }
    }
  }
}
