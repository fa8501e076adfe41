package dev.augur.predictor.infer;

import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Table;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.store.Result;
import dev.augur.engine.value.Value;
import dev.augur.predictor.rerun.Step;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A unit inserts a serial number or a short code, such as {@code ORD-20270102-4821}, into a unique
 * key that it never asks about. Another run would make another. It does not fire for a value that
 * is meant to collide: a name, an address, a date, a reference, one made of the unit's other
 * values, or one whose INSERT expects duplicates.
 */
final class UnaskedReference {
  private static final Pattern DATE =
      Pattern.compile("(19|20)\\d\\d[-/]?(0[1-9]|1[0-2])([-/]?[0-3]\\d)?(?!\\d)");
  private static final Pattern DIGITS = Pattern.compile("\\d+");
  private static final Pattern CODE = Pattern.compile("(?=.{6}).*\\d[A-Za-z]+\\d.*");
  private static final Pattern NAMED_AS_CODE =
      Pattern.compile("(?i)(^|_)(code|token|ref|reference|uid|serial|pin)$");
  private static final Pattern SHORT_CODE =
      Pattern.compile("(?=\\w{4})\\w*([a-z][A-Z]|\\d[A-Za-z])\\w*");
  private static final int FEWEST_DIGITS = 4;

  private record Asked(Table table, Column column) {
    Asked(Expression.ColumnRef reference) {
      this(reference.access().table(), reference.column());
    }
  }

  private final Set<Asked> asked = new HashSet<>();

  /** The numbers that the unit has asked by or been given as a count, without leading zeros. */
  private final Set<String> known = new HashSet<>();

  /** Takes in what the unit's next step asks about: its conditions, maxima and latest rows. */
  void note(Step step, Inference inference) {
    for (LiteralUse use : inference.literalUses(step)) {
      if (use.role() != LiteralUse.Role.ASSIGNED && use.target() != null) {
        known.add(step.call().literals().get(use.slot()).text());
      }
    }
    for (TableAccess access : step.command().accesses()) {
      for (Expression conjunct : access.conjuncts()) {
        conjunct.walk(
            part -> {
              if (part instanceof Expression.ColumnRef column) {
                asked.add(new Asked(column));
              }
            });
      }
    }
    for (Origin origin : inference.origins(step)) {
      if (origin.aggregated() || PickedValue.asksForLatest(step.command())) {
        asked.add(new Asked(origin.column()));
      }
    }
    if (step.outcome().result() instanceof Result.Rows rows
        && rows.rows().size() == 1
        && rows.rows().get(0)[0] instanceof Value.Int count) {
      known.add(String.valueOf(count.value() + 1));
    }
  }

  /** Whether the step sends such a value for this use. */
  boolean isSentFor(LiteralUse use, Step step) {
    Expression.ColumnRef target = use.target();
    return target != null
        && use.role() == LiteralUse.Role.ASSIGNED
        && step.command() instanceof Command.Insert insert
        && insert.onDuplicate() == Command.Insert.OnDuplicate.FAIL
        && !insert.ignore()
        && !asked.contains(new Asked(target))
        && !target.column().type().isTemporal()
        && (References.namesItsOwnRow(target)
            || isOutsideId(target, step.call().literals().get(use.slot())))
        && (looksMade(step.call().literals().get(use.slot()))
            || isNamedAsMade(target, step.call().literals().get(use.slot())))
        && References.parentOf(target.access().table(), target.column(), step.before().catalog())
            == null;
  }

  /** Another service's name for the row, such as {@code gateway_id = 'sub_Nq8xK2'}. */
  private boolean isOutsideId(Expression.ColumnRef target, Value value) {
    return References.endsUniqueKey(target) && isUnknownCode(value);
  }

  private boolean isUnknownCode(Value value) {
    return value instanceof Value.Text
        && value.text().length() <= FreshValues.LONGEST_TOKEN
        && SHORT_CODE.matcher(value.text()).matches()
        && !isKnown(value);
  }

  private boolean isKnown(Value value) {
    return known.stream().anyMatch(value.text()::equalsIgnoreCase);
  }

  /** A key from a block that was drawn before the recording, or a code too short to look random. */
  private boolean isNamedAsMade(Expression.ColumnRef target, Value value) {
    Table table = target.access().table();
    return value instanceof Value.Int
        ? target.column().name().equalsIgnoreCase("id")
            && References.isKeyOf(table, target.column())
            && asked.stream().anyMatch(each -> each.table().equals(table))
            && !isKnown(value)
        : isUnknownCode(value) && NAMED_AS_CODE.matcher(target.column().name()).find();
  }

  private boolean looksMade(Value value) {
    if (!(value instanceof Value.Text)) {
      return value instanceof Value.Int
          && DistinctiveValue.isDistinctive(value)
          && !DATE.matcher(value.text()).matches();
    }
    String text = value.text();
    if (text.length() > FreshValues.LONGEST_TOKEN || text.contains(" ") || text.contains("@")) {
      return false;
    }
    int digits =
        DIGITS
            .matcher(DATE.matcher(text).replaceAll("-"))
            .results()
            .filter(run -> !known.contains(run.group().replaceFirst("^0+", "")))
            .mapToInt(run -> run.group().length())
            .sum();
    return digits >= (DATE.matcher(text).find() ? 1 : FEWEST_DIGITS)
        || CODE.matcher(text).matches();
  }
}
