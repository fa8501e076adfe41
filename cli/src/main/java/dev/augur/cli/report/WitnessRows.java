package dev.augur.cli.report;

import dev.augur.cli.text.ShortSql;
import dev.augur.cli.text.Words;
import dev.augur.predictor.result.CodeSite;
import dev.augur.predictor.result.Edge;
import dev.augur.predictor.result.Witness;
import dev.augur.trace.Response;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A witness as rows to show, with the statements that do not matter folded away. */
public final class WitnessRows {
  private static final int SHORT_WITNESS = 8;
  private static final int MOST_SHOWN = 12;
  private static final int LONG_WITNESS = 30;
  private static final Pattern LINE =
      Pattern.compile(" \\(\\S+:\\d+( in .*)?\\)$|^\\S*/(?=[^/\\s]+:\\d)");

  private final Witness witness;
  private final List<String> tables;
  private final Set<String> focus;
  private final BitSet onEdge = new BitSet();

  /** One or more steps of one unit. */
  public sealed interface Row {
    int unit();
  }

  /** One step, by its index in the witness. */
  public record Shown(int unit, int step) implements Row {}

  /** The steps from {@code start} up to {@code end}. */
  public record Folded(int unit, int start, int end) implements Row {
    public String label() {
      return "… " + Words.count(end - start, "statement");
    }
  }

  public WitnessRows(Witness witness, CodeSite site, List<Edge> edges) {
    this.witness = witness;
    this.tables = site.tables();
    this.focus =
        site.columns().stream()
            .map(column -> column.substring(column.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT))
            .collect(Collectors.toUnmodifiableSet());
    for (Edge edge : edges) {
      onEdge.set(edge.fromStep());
      onEdge.set(edge.toStep());
    }
  }

  public Witness witness() {
    return witness;
  }

  /** Without its line, which the report gives elsewhere; null if the description has the rest. */
  public static @Nullable String caller(Witness.Unit unit) {
    String caller = unit.caller() == null ? "" : LINE.matcher(unit.caller()).replaceFirst("");
    return unit.description().contains(caller) ? null : caller;
  }

  public boolean isOnEdge(int step) {
    return onEdge.get(step);
  }

  public List<Row> rows(boolean folding) {
    List<Witness.Step> steps = witness.steps();
    BitSet shown = shown(folding);
    List<Row> rows = new ArrayList<>();
    for (int start = 0; start < steps.size(); ) {
      int unit = steps.get(start).unit();
      int end = start + 1;
      while (!shown.get(start)
          && end < steps.size()
          && !shown.get(end)
          && steps.get(end).unit() == unit) {
        end++;
      }
      rows.add(shown.get(start) ? new Shown(unit, start) : new Folded(unit, start, end));
      start = end;
    }
    return rows;
  }

  /** Edges, boundaries and the last step always; other changed steps while there is room. */
  private BitSet shown(boolean folding) {
    List<Witness.Step> steps = witness.steps();
    BitSet shown = (BitSet) onEdge.clone();
    for (int index = 0; index < steps.size(); index++) {
      Witness.Step step = steps.get(index);
      boolean isLast = index == steps.size() - 1;
      boolean essential = step.recorded() == null ? step.recordedSql() == null : isLast;
      if (!folding || steps.size() <= SHORT_WITNESS || (step.relevant() && essential)) {
        shown.set(index);
      }
    }
    for (int index = 0; index < steps.size() && shown.cardinality() < MOST_SHOWN; index++) {
      Witness.Step step = steps.get(index);
      if (steps.size() <= LONG_WITNESS
          ? (step.relevant()
              || (steps.size() <= 2 * SHORT_WITNESS && ShortSql.changesRows(step.sql())))
          : (step.relevant() && isCentral(step))) {
        shown.set(index);
      }
    }
    return shown;
  }

  /**
   * In a long request most changed responses are incidental, but a write to the race's tables is
   * not.
   */
  private boolean isCentral(Witness.Step step) {
    return (onEdge.isEmpty() || ShortSql.changesRows(step.sql()))
        && tables.stream().anyMatch(step.sql()::contains);
  }

  /** Any statement that is shown beside this witness, folded around its code site's columns. */
  public String shortSql(String sql) {
    return ShortSql.of(sql, focus);
  }

  /** The step's predicted response in a few words; null for the silent success of a BEGIN. */
  public @Nullable String response(Witness.Step step) {
    boolean isSilent =
        step.recorded() == null
            && step.response() instanceof Response.Count count
            && count.affected() <= 0
            && !ShortSql.changesRows(step.sql());
    return isSilent ? null : ShortResponse.of(step.response(), step.recorded(), focus);
  }

  /** The response in the recording, if it was another. */
  public @Nullable String recorded(Witness.Step step) {
    Response recorded = step.recorded();
    return recorded == null ? null : ShortResponse.of(recorded, step.response(), focus);
  }
}
