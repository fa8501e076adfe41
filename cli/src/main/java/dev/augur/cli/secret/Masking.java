package dev.augur.cli.secret;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.augur.cli.policy.Policy;
import dev.augur.cli.report.Analysis;
import dev.augur.cli.report.Report;
import dev.augur.cli.text.Records;
import dev.augur.confirm.result.Confirmation;
import dev.augur.predictor.result.Account;
import dev.augur.predictor.result.DamagedRow;
import dev.augur.predictor.result.Witness;
import dev.augur.trace.Cell;
import dev.augur.trace.Response;
import dev.augur.trace.Trace;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A report with its credentials masked. It is done to the data, before any format shortens or
 * escapes it. A witness's trace and the names of the account's units, which no format shows, stay
 * as they are.
 */
public final class Masking {
  private Masking() {}

  public static Report of(Report report) {
    return of(
        report,
        report.analyses(),
        report.analyses().stream().flatMap(one -> one.origin().secrets().stream()).toList());
  }

  public static Confirmation of(Confirmation confirmation) {
    return of(confirmation, confirmation, List.of());
  }

  /** Masks the known secrets, and those that {@code evidence} shows. */
  private static <T> T of(T data, Object evidence, List<String> known) {
    List<Witness> witnesses = new ArrayList<>();
    List<DamagedRow> damage = new ArrayList<>();
    Records.rewrite(
        evidence,
        part -> {
          if (part instanceof Witness witness) {
            witnesses.add(witness);
          } else if (part instanceof DamagedRow row) {
            damage.add(row);
          }
          return part instanceof Witness || part instanceof Account ? part : null;
        });
    SecretFinder finder = new SecretFinder();
    witnesses.forEach(finder::startingRows);
    witnesses.forEach(finder::steps);
    damage.forEach(finder::damage);
    List<NamedValue> found = new ArrayList<>(finder.found());
    known.forEach(text -> found.add(new NamedValue("", text, false)));
    if (found.isEmpty()) {
      return data;
    }
    Masks masks = new Masks(found);
    // Witnesses share most of their responses.
    IdentityHashMap<Object, Object> responses = new IdentityHashMap<>();
    Function<Object, @Nullable Object> plain = part -> masked(part, masks);
    return Records.rewrite(
        data,
        part ->
            part instanceof Response
                ? responses.computeIfAbsent(part, unused -> Records.rewrite(part, plain))
                : plain.apply(part));
  }

  private static @Nullable Object masked(Object part, Masks masks) {
    if (part instanceof String text) {
      return masks.in(text);
    }
    if (part instanceof Cell.Text cell) {
      String mask = masks.ofValue(cell.text());
      return mask == null ? null : new Cell.Text(mask);
    }
    if (part instanceof Cell.Bytes cell) {
      String text = new String(cell.bytes(), ISO_8859_1);
      String masked = Objects.requireNonNullElseGet(masks.ofValue(text), () -> masks.in(text));
      return masked.equals(text) ? cell : new Cell.Text(masked);
    }
    if (part instanceof Analysis.Origin origin) {
      return new Analysis.Origin(origin.file(), List.of(), origin.seal());
    }
    return part instanceof Trace || part instanceof Policy || part instanceof Account ? part : null;
  }
}
