package dev.augur.predictor.infer;

import dev.augur.engine.value.Value;
import dev.augur.predictor.rerun.Step;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One kind of evidence that a literal came from an earlier response. */
interface FlowRule {
  /** Strongest evidence first. Equality alone is none: test data is full of equal small numbers. */
  List<FlowRule> ALL =
      List.of(
          new StoredLatestKey(),
          new GeneratedKey(),
          new StoredAggregate(),
          new ComputedTotal(),
          new DerivedKey(),
          new SameRow(),
          new SameColumn(),
          new ForeignKeyPartner(),
          new JoinPartner(),
          new CounterKey(),
          new NextInSeries(),
          new NextAfterCount(),
          new CarriedNumber(),
          new DistinctiveValue());

  /** The flow into the literal that {@code step} sent for {@code use}, if this rule sees one. */
  @Nullable Flow find(LiteralUse use, Value literal, Step step, EarlierResponses earlier);
}
