package dev.augur.predictor.fix;

import dev.augur.engine.schema.TableName;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.TableAccess;
import dev.augur.predictor.infer.References;
import dev.augur.predictor.infer.ValueFlow;
import dev.augur.predictor.rerun.Footprint;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.window.Move;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The statements of a unit that bear on a defect. Remedies are tried on these alone. That is much
 * cheaper, and a remedy cannot then work through a lock that has nothing to do with the race, such
 * as that on the row of a login session which the two units happen to share.
 */
final class Excerpt {
  private final Defect defect;
  private final Set<TableName> tables;
  private final Set<TableName> parents = new HashSet<>();
  private final List<Step> blamed;

  Excerpt(Defect defect) {
    this.defect = defect;
    tables = defect.tables();
    blamed =
        Stream.concat(
                defect.involved().stream().map(Move::step),
                defect.reads().stream().map(StaleRead::query))
            .toList();
    for (Step step : blamed) {
      for (TableAccess access : step.command().accesses()) {
        RowKeys.fixedBy(access).stream()
            .map(column -> References.parentOf(access.table(), column, defect.catalog()))
            .filter(Objects::nonNull)
            .forEach(parent -> parents.add(parent.name()));
      }
    }
  }

  List<Step> of(Unit unit) {
    List<Step> steps = unit.steps();
    ValueFlow flows = defect.inference().valueFlow(unit);
    BitSet kept = new BitSet();
    boolean hasSnapshot = false;
    for (int at = 0; at < steps.size(); at++) {
      Step step = steps.get(at);
      boolean plain =
          step.command() instanceof Command.Select
              && step.footprint().touchesTables()
              && !step.footprint().locks();
      kept.set(at, bears(step, plain) || (plain && step.leavesOpen() && !hasSnapshot));
      hasSnapshot = step.leavesOpen() && (hasSnapshot || plain);
    }
    // What a kept write takes from an earlier answer must still be able to change.
    for (int at = 0; at < steps.size(); at++) {
      if (kept.get(at) && steps.get(at).writes()) {
        flows.into(at).stream()
            .filter(
                flow ->
                    steps.get(flow.step()).command() instanceof Command.Select
                        && !steps.get(flow.step()).footprint().locks())
            .forEach(flow -> kept.set(flow.step()));
      }
    }
    return kept.stream().mapToObj(steps::get).toList();
  }

  private boolean bears(Step step, boolean plain) {
    Footprint footprint = step.footprint();
    if (!footprint.touchesTables()
        || footprint.usesSession()
        || blamed.stream().anyMatch(other -> Drafts.isSameCode(step, other))) {
      return true;
    }
    if (plain) {
      return footprint.reads().size() == 1 && tables.containsAll(footprint.reads());
    }
    // Other rows may be needed by a foreign key, or be in the way of one.
    boolean addsOrRemoves =
        step.command() instanceof Command.Delete
            || (step.command() instanceof Command.Insert insert
                && insert.onDuplicate() == Command.Insert.OnDuplicate.FAIL);
    return addsOrRemoves
        || footprint.reads().stream()
            .anyMatch(table -> tables.contains(table) || parents.contains(table));
  }
}
