package dev.augur.predictor.explain;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.schema.Column;
import dev.augur.engine.value.Value;
import dev.augur.predictor.infer.Flow;
import dev.augur.predictor.infer.Inference;
import dev.augur.predictor.infer.LiteralUse;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.unit.Unit;
import dev.augur.trace.Trace;
import dev.augur.trace.WebRequest;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Knows the values that came with an HTTP request. SQL alone takes {@code price = 20} after {@code
 * price = 15} for an addition, but a form that sends the price only sets it. Thread-safe.
 */
final class ClientValues {
  /** What parts a name from its value in a query, a form, JSON or a multipart body. */
  private static final String SEPARATOR = "(?:%5D|[\\]\"'=:\\s]){1,8}";

  /** A request that says, by its method or its address, that it replaces values. */
  private static final Pattern REPLACING =
      Pattern.compile(
          "(?i)^(PUT|PATCH) |^POST \\S*[/=_](update|edit)(?![a-z])|_method"
              + SEPARATOR
              + "(put|patch)");

  private final Trace trace;
  private final Map<List<Object>, Boolean> known = new ConcurrentHashMap<>();

  ClientValues(Trace trace) {
    this.trace = trace;
  }

  /** Whether the flow is none, as the unit's request gave the value that seems to flow. */
  boolean gave(Unit unit, Step step, Flow flow, Inference inference) {
    WebRequest request = trace.request(unit.request());
    return request != null
        && known.computeIfAbsent(
            List.of(step, flow.slot()),
            unused ->
                inference.literalUses(step).stream()
                    .filter(
                        use -> use.slot() == flow.slot() && use.role() == LiteralUse.Role.ASSIGNED)
                    .anyMatch(
                        use ->
                            names(
                                request,
                                requireNonNull(use.target()).column(),
                                step.call().literals().get(use.slot()),
                                flow.added())));
  }

  private static boolean names(
      WebRequest request, Column column, Value stored, @Nullable BigDecimal added) {
    String sent =
        request.method()
            + " "
            + request.target()
            + " "
            + new String(request.body().bytes(), StandardCharsets.UTF_8);
    String name =
        Arrays.stream(column.name().split("_"))
            .map(Pattern::quote)
            .collect(Collectors.joining("_?"));
    String value =
        column.type().isNumeric()
            ? Pattern.quote(stored.toDecimal().stripTrailingZeros().toPlainString())
                + (stored.toDecimal().stripTrailingZeros().scale() > 0 ? "0*" : "(?:\\.0+)?")
                + "(?![\\w.])"
            : Pattern.quote(stored.text()) + "(?!\\w)";
    // Added to 0, an amount is also the new value.
    boolean ambiguous = added != null && added.compareTo(stored.toDecimal()) == 0;
    return Pattern.compile("(?i)" + name + SEPARATOR + value).matcher(sent).find()
        && (!ambiguous || REPLACING.matcher(sent).find());
  }
}
