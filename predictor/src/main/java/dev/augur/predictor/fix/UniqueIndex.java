package dev.augur.predictor.fix;

import dev.augur.engine.schema.Column;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Query;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.value.SqlType;
import dev.augur.predictor.infer.References;
import dev.augur.predictor.rerun.RecordedRun;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.result.Fix;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A unit looks for a row by some columns, finds none, and inserts one: those columns get a unique
 * index, unless anything shows that the application keeps several such rows.
 */
final class UniqueIndex implements Remedy {
  private static final Set<SqlType.Kind> UNFIT =
      Set.of(SqlType.Kind.TEXT, SqlType.Kind.JSON, SqlType.Kind.OPAQUE);

  @Override
  public List<Proposal> propose(Defect defect) {
    return defect.reads().stream()
        .limit(1)
        .map(Lookup::of)
        .filter(Objects::nonNull)
        .flatMap(lookup -> Stream.ofNullable(on(lookup, defect.recording())))
        .toList();
  }

  static @Nullable Proposal on(Lookup lookup, RecordedRun recording) {
    return lookup.isEnforced()
            || lookup.columns().stream().anyMatch(column -> UNFIT.contains(column.type().kind()))
            || isPartOfLongerKey(lookup)
            || countsChildren(lookup)
            || isContradicted(lookup, recording)
        ? null
        : Proposal.ofSchema(
            Fix.Kind.UNIQUE_INDEX,
            "If there must be only one such row, let the server refuse a second.",
            lookup.table(),
            "ADD UNIQUE (" + RowKeys.names(lookup.columns()) + ")");
  }

  /** The schema allows several rows that agree in these columns, and says how they differ. */
  private static boolean isPartOfLongerKey(Lookup lookup) {
    List<Integer> positions = lookup.columns().stream().map(Column::position).toList();
    return lookup.table().indexes().stream()
        .anyMatch(index -> index.unique() && index.columns().containsAll(positions));
  }

  /** Counting the rows of one parent is how a quota is checked. */
  private static boolean countsChildren(Lookup lookup) {
    Step query = lookup.read().query();
    return lookup.columns().size() == 1
        && query.command() instanceof Command.Select select
        && select.query() instanceof Query.Block block
        && block.isGrouped()
        && References.parentOf(lookup.table(), lookup.columns().get(0), query.before().catalog())
            != null;
  }

  /**
   * Whether any query of the recording asks for a list of such rows, or finds two. The rows that
   * the recording starts and ends with are tested when the index is made.
   */
  private static boolean isContradicted(Lookup lookup, RecordedRun recording) {
    for (Step step : recording.steps()) {
      List<TableAccess> accesses = step.command().accesses();
      if (accesses.size() == 1
          && accesses.get(0).table() == lookup.table()
          && RowKeys.fixedBy(accesses.get(0)).containsAll(lookup.columns())
          && (step.outcome().reads().size() > 1 || Lookup.asksForMany(step))) {
        return true;
      }
    }
    return false;
  }
}
