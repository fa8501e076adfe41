package dev.augur.engine.evaluate;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Seeded choices. */
final class Dice {
  private final Random random;

  Dice(long seed) {
    random = new Random(new SplittableRandom(seed).nextLong());
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  boolean percent(int chance) {
    return below(100) < chance;
  }

  String one(String... options) {
    return one(List.of(options));
  }

  <T> T one(List<T> options) {
    return options.get(below(options.size()));
  }

  /** From one to {@code most} items, with commas between them. */
  String some(int most, Supplier<String> item) {
    return Stream.generate(item).limit(1L + below(most)).collect(Collectors.joining(", "));
  }

  <T> List<T> shuffled(List<T> items) {
    List<T> shuffled = new ArrayList<>(items);
    Collections.shuffle(shuffled, random);
    return shuffled;
  }
}
