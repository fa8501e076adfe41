package dev.augur.predictor.infer;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.bind.Shape;
import dev.augur.engine.schema.Table;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.store.Result;
import dev.augur.engine.value.Value;
import dev.augur.predictor.rerun.RecordedRun;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.unit.Unit;
import dev.augur.trace.Cell;
import dev.augur.trace.Database;
import dev.augur.trace.Response;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The values that an application makes anew on each run, such as a UUID or a session token. */
public final class FreshValues {
  private static final int SHORTEST_TOKEN = 16;
  static final int LONGEST_TOKEN = 255;
  private static final long SMALLEST_RANDOM_NUMBER = 1L << 52;

  /** Takes a serial number past those that its unit uses next. */
  private static final long SERIAL_GAP = 1009;

  /** {@code SET sha1 = x WHERE sha1 <> x} looks like a mark, but the content decides it. */
  private static final Pattern DIGEST = Pattern.compile("(?i)(sha\\d*|md5|hash|digest|checksum)$");

  private final Inference inference;
  private final RecordedRun recording;
  private @Nullable Map<String, Integer> firstShown;
  private @Nullable Map<String, Integer> firstWritten;
  private @Nullable Set<Shape> failing;

  public FreshValues(RecordedRun recording, Inference inference) {
    this.recording = recording;
    this.inference = inference;
  }

  /**
   * For each value that the unit made up, another of the same form. Such a value is in no initial
   * row or earlier response. It looks random, and the unit inserts it before any of its conditions
   * uses it, or marks rows with it and then looks for them. Or it is an {@link UnaskedReference}.
   */
  Map<Value, Value> replacementsFor(Unit unit) {
    Map<Value, Set<Table>> compared = new HashMap<>();
    for (Step step : unit.steps()) {
      for (LiteralUse use : inference.literalUses(step)) {
        if (use.role() == LiteralUse.Role.COMPARED) {
          compared
              .computeIfAbsent(step.call().literals().get(use.slot()), unused -> new HashSet<>(2))
              .add(requireNonNull(use.target()).access().table());
        }
      }
    }
    Map<Value, Value> replacements = new HashMap<>();
    Set<Value> used = new HashSet<>();
    UnaskedReference references = new UnaskedReference();
    ValueFlow flows = inference.valueFlow(unit);
    for (int at = 0; at < unit.steps().size(); at++) {
      Step step = unit.steps().get(at);
      BitSet told = flows.slotsTold(at);
      BitSet picked = new BitSet();
      inference.pickedValues(unit, at).forEach(pick -> picked.set(pick.slot()));
      references.note(step, inference);
      for (LiteralUse use : inference.literalUses(step)) {
        Value literal = step.call().literals().get(use.slot());
        boolean made =
            looksRandom(literal)
                ? used.add(literal)
                    && isInsertedOrMark(use, step, compared.containsKey(literal))
                    && !wasShownBefore(literal, step)
                    && !isPassedAlong(use, step, compared.getOrDefault(literal, Set.of()))
                : !told.get(use.slot())
                    && (references.isSentFor(use, step)
                        ? !picked.get(use.slot()) && !collides(step)
                        : isWorkerName(use, step, literal) && compared.containsKey(literal));
        if (made && !RepeatedValue.isSentFor(use, step)) {
          replacements.put(literal, another(literal));
        }
      }
    }
    return replacements;
  }

  /**
   * A value that is not the new row's key came from elsewhere if an earlier write had it, or if the
   * unit goes on to look for it in another table: it logs an event's id, and then checks for it.
   */
  private boolean isPassedAlong(LiteralUse use, Step step, Set<Table> searched) {
    Expression.ColumnRef target = use.target();
    return target != null
        && step.command() instanceof Command.Insert
        && !References.namesItsOwnRow(target)
        && (searched.stream().anyMatch(table -> table != target.access().table())
            || (References.looksLikeKey(target.column())
                && wasWrittenBefore(step.call().literals().get(use.slot()), step)));
  }

  private boolean wasWrittenBefore(Value value, Step step) {
    return firstWritten().getOrDefault(value.text(), Integer.MAX_VALUE) < step.number();
  }

  private synchronized Map<String, Integer> firstWritten() {
    if (firstWritten == null) {
      firstWritten = findFirstWritten();
    }
    return firstWritten;
  }

  private Map<String, Integer> findFirstWritten() {
    Map<String, Integer> first = new HashMap<>();
    for (Step step : recording.steps()) {
      if (step.writes()) {
        step.call().literals().stream()
            .filter(FreshValues::looksRandom)
            .forEach(literal -> first.putIfAbsent(literal.text(), step.number()));
      }
    }
    return first;
  }

  /** A mark is {@code UPDATE job SET claim = token LIMIT 1}, then {@code WHERE claim = token}. */
  private static boolean isInsertedOrMark(LiteralUse use, Step step, boolean compared) {
    return step.command() instanceof Command.Insert
        ? use.role() != LiteralUse.Role.COMPARED
        : use.role() == LiteralUse.Role.ASSIGNED
            && compared
            && !DIGEST.matcher(requireNonNull(use.target()).column().name()).find();
  }

  /** Two workers that run at once have two names. */
  private static boolean isWorkerName(LiteralUse use, Step step, Value literal) {
    Expression.ColumnRef target = use.target();
    return target != null
        && use.role() == LiteralUse.Role.ASSIGNED
        && step.command() instanceof Command.Update
        && literal instanceof Value.Text
        && References.namesHolder(target.column());
  }

  /** Whether the recording shows the application relying on this INSERT to fail. */
  private synchronized boolean collides(Step insert) {
    if (failing == null) {
      failing =
          recording.steps().stream()
              .filter(step -> step.outcome().result() instanceof Result.Failed)
              .map(step -> step.bound().shape())
              .collect(Collectors.toSet());
    }
    return failing.contains(insert.bound().shape());
  }

  public static boolean looksRandom(Value value) {
    if (value instanceof Value.Bytes bytes) {
      return bytes.bytes().length >= SHORTEST_TOKEN && bytes.bytes().length <= LONGEST_TOKEN;
    }
    return value instanceof Value.Int number
        ? Math.abs(number.value()) >= SMALLEST_RANDOM_NUMBER
        : value instanceof Value.Text text && looksRandom(text.text());
  }

  /**
   * In a token, digits, small letters and capitals keep taking turns. In words and dates they do
   * not.
   */
  private static boolean looksRandom(String text) {
    if (text.length() < SHORTEST_TOKEN || text.length() > LONGEST_TOKEN) {
      return false;
    }
    int turns = 0;
    int digitTurns = 0;
    char previous = text.charAt(0);
    for (int at = 1; at < text.length(); at++) {
      char next = text.charAt(at);
      if (next == ' ' || next == '@') {
        return false;
      }
      if (Character.isLetterOrDigit(next)) {
        turns += Character.getType(next) == Character.getType(previous) ? 0 : 1;
        digitTurns += Character.isDigit(next) == Character.isDigit(previous) ? 0 : 1;
        previous = next;
      }
    }
    boolean uuid = text.length() == 36 && text.charAt(8) == '-' && text.charAt(23) == '-';
    return uuid || digitTurns >= Math.max(4, text.length() / 10) || turns >= 0.4 * text.length();
  }

  static boolean mixesLettersAndDigits(String text) {
    boolean letter = false;
    boolean digit = false;
    for (int at = 0; at < text.length() && !(letter && digit); at++) {
      letter |= Character.isLetter(text.charAt(at));
      digit |= Character.isDigit(text.charAt(at));
    }
    return letter && digit;
  }

  synchronized boolean wasShownBefore(Value value, Step step) {
    if (firstShown == null) {
      firstShown = findFirstShown();
    }
    return firstShown.getOrDefault(value.text(), Integer.MAX_VALUE) < step.number();
  }

  /**
   * For each random-looking value that is ever written, the first step to show it, or 0 if an
   * initial row holds it.
   */
  private Map<String, Integer> findFirstShown() {
    Map<String, Integer> first = new HashMap<>(firstWritten());
    first.replaceAll((unused, written) -> Integer.MAX_VALUE);
    for (Database database : recording.trace().databases()) {
      database.tables().forEach(table -> noteShown(table.rows(), 0, first));
    }
    for (Step step : recording.steps()) {
      if (step.statement().response() instanceof Response.Rows rows) {
        noteShown(rows.rows(), step.number(), first);
      }
    }
    return first;
  }

  private static void noteShown(List<List<Cell>> rows, int step, Map<String, Integer> first) {
    for (List<Cell> row : rows) {
      for (Cell cell : row) {
        String text =
            cell instanceof Cell.Text shown
                ? shown.text()
                : cell instanceof Cell.Bytes ? Value.of(cell).text() : "";
        if (text.length() >= SHORTEST_TOKEN && text.length() <= LONGEST_TOKEN) {
          first.computeIfPresent(text, (unused, earliest) -> Math.min(earliest, step));
        }
      }
    }
  }

  /**
   * The same value with its last few digits changed, so that it keeps its form and fits its column.
   */
  static Value another(Value value) {
    if (value instanceof Value.Int number) {
      return Value.of(looksRandom(value) ? number.value() ^ 0x5555 : number.value() + SERIAL_GAP);
    }
    if (value instanceof Value.Bytes) {
      byte[] bytes = value.toBytes().clone();
      bytes[bytes.length - 1] ^= 0x55;
      return new Value.Bytes(bytes);
    }
    char[] text = value.text().toCharArray();
    for (int at = text.length - 1, changed = 0; at >= 0 && changed < 6; at--) {
      if (Character.isLetterOrDigit(text[at])) {
        text[at] = (char) ('0' + (text[at] + 1) % 10);
        changed++;
      }
    }
    return Value.of(new String(text));
  }
}
