package dev.augur.engine.bind.syntax;

import dev.augur.engine.sql.WindowFrame;
import dev.augur.engine.value.NotModelled;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.AnalyticExpression;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.WindowDefinition;
import net.sf.jsqlparser.expression.WindowElement;
import net.sf.jsqlparser.expression.WindowOffset;
import net.sf.jsqlparser.expression.operators.relational.ExpressionList;
import org.jspecify.annotations.Nullable;

/** Converts the calls of window functions in one {@code SELECT}. */
final class WindowConversion {
  private final Atoms atoms;
  private final TermConversion terms;
  private final List<WindowDefinition> named;

  WindowConversion(Atoms atoms, TermConversion terms, @Nullable List<WindowDefinition> named) {
    this.atoms = atoms;
    this.terms = terms;
    this.named = named == null ? List.of() : named;
  }

  Term call(AnalyticExpression call) {
    List<Expression> arguments =
        Stream.of(call.getExpression(), call.getOffset(), call.getDefaultValue())
            .filter(Objects::nonNull)
            .toList();
    WindowDefinition window =
        call.getWindowName() == null ? call.getWindowDefinition() : find(call.getWindowName());
    ExpressionList<?> partition = window.getPartitionExpressionList();
    Term.Over over =
        new Term.Over(
            terms.terms(partition),
            terms.sorts(window.getOrderByElements()),
            window.getWindowElement() == null
                ? WindowFrame.DEFAULT
                : frame(window.getWindowElement()));
    Atom.Callee callee = atoms.get(call.getName(), Atom.Callee.class);
    return new Term.Call(
        callee.name(), callee.detail(), terms.terms(arguments), call.isDistinct(), List.of(), over);
  }

  private WindowDefinition find(String reference) {
    return named.stream()
        .filter(
            window -> atoms.text(window.getWindowName()).equalsIgnoreCase(atoms.text(reference)))
        .findFirst()
        .orElseThrow(() -> Conversion.unparsable("OVER"));
  }

  private WindowFrame frame(WindowElement element) {
    boolean withPeers = element.getType() == WindowElement.Type.RANGE;
    return element.getRange() == null
        ? new WindowFrame(offset(element.getOffset(), withPeers), 0, withPeers)
        : new WindowFrame(
            offset(element.getRange().getStart(), withPeers),
            offset(element.getRange().getEnd(), withPeers),
            withPeers);
  }

  private long offset(WindowOffset offset, boolean withPeers) {
    if (offset.getType() == WindowOffset.Type.CURRENT) {
      return 0;
    }
    long distance = WindowFrame.UNBOUNDED;
    if (offset.getExpression() != null) {
      if (withPeers || !(terms.term(offset.getExpression()) instanceof Term.Slot slot)) {
        throw new NotModelled("a window whose RANGE has a distance");
      }
      distance = Math.min(distance, atoms.pin(slot.number()).toLong());
    }
    return offset.getType() == WindowOffset.Type.PRECEDING ? -distance : distance;
  }
}
