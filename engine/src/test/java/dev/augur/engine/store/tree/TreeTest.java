package dev.augur.engine.store.tree;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TreeTest {
  private static Probe<Integer> at(int value) {
    return element -> Integer.compare(value, element);
  }

  private static Probe<Integer> before(int value) {
    return element -> value <= element ? -1 : 1;
  }

  private static List<Integer> drain(TreeCursor<Integer> cursor) {
    List<Integer> elements = new ArrayList<>();
    for (Integer next = cursor.next(); next != null; next = cursor.next()) {
      elements.add(next);
    }
    return elements;
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 40, 3000})
  void behavesAsASortedSetAndKeepsItsOldVersions(int range) {
    Random random = new Random(range);
    TreeSet<Integer> expected = new TreeSet<>();
    random.ints(range / 2, 0, range).forEach(expected::add);
    List<Integer> initial = List.copyOf(expected);
    Tree<Integer> first = Tree.ofSorted(initial);
    Tree<Integer> tree = first;
    for (int step = 0; step < 30_000; step++) {
      int value = random.nextInt(range);
      boolean growing = step / 10_000 != 1;
      if (random.nextInt(20) == 0 ? !growing : growing) {
        expected.add(value);
        tree = tree.put(at(value), value);
      } else {
        expected.remove(value);
        tree = tree.remove(at(value));
      }
      int probe = random.nextInt(range + 2) - 1;
      assertThat(tree.get(at(probe)) != null).isEqualTo(expected.contains(probe));
      assertThat(tree.neighbour(before(probe), true)).isEqualTo(expected.lower(probe));
      assertThat(tree.neighbour(before(probe), false)).isEqualTo(expected.ceiling(probe));
      if (step % 500 == 0) {
        assertThat(drain(tree.from(before(probe), false)))
            .isEqualTo(List.copyOf(expected.tailSet(probe, true)));
        assertThat(drain(tree.from(before(probe), true)))
            .isEqualTo(List.copyOf(expected.headSet(probe, false).descendingSet()));
        assertThat(replayDifference(first, tree)).isEqualTo(expected);
      }
    }
    assertThat(first).containsExactlyElementsOf(initial);
  }

  private static Set<Integer> replayDifference(Tree<Integer> from, Tree<Integer> to) {
    Set<Integer> elements = new TreeSet<>();
    from.forEach(elements::add);
    from.compare(
        to,
        Integer::compare,
        (before, after) ->
            assertThat(
                    after == null
                        ? elements.remove(before)
                        : elements.add(after) == (before == null))
                .isTrue());
    return elements;
  }

  @Test
  void comparingTwoVersionsLooksOnlyAtWhatDiffers() {
    Tree<Integer> large = Tree.ofSorted(IntStream.range(0, 100_000).boxed().toList());
    List<Integer> compared = new ArrayList<>();
    List<Integer> removed = new ArrayList<>();
    large.compare(
        large.remove(at(777)).remove(at(90_000)),
        (one, other) -> {
          compared.add(one);
          return one.compareTo(other);
        },
        (before, after) -> removed.add(before));
    assertThat(removed).containsExactly(777, 90_000);
    assertThat(compared).hasSize(2);
  }
}
