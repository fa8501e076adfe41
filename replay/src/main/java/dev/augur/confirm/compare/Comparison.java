package dev.augur.confirm.compare;

import static java.util.stream.Collectors.toSet;

import dev.augur.confirm.copy.CopiedTable;
import dev.augur.confirm.copy.RowChange;
import dev.augur.trace.Cell;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares the runs of one set of actions from one starting state. Generated keys and stamps are
 * masked from the start. Anything else is masked only once two runs of one order have differed in
 * it.
 */
public final class Comparison {
  static final Pattern NUMBER = Pattern.compile("\\d++");
  private static final Pattern WORD = Pattern.compile("[\\w./+=$-]++");

  /** A shorter word that varies, such as a duration, may come out the same twice. */
  private static final int SHORTEST_TOKEN = 8;

  /** A smaller key may be any number, so it is masked only in its own column. */
  private static final int SHORTEST_KEY = 5;

  private final Noise noise;
  private final Map<String, Set<Integer>> runsOfWord = new HashMap<>();
  private final Set<String> oldWords = new HashSet<>();
  private final Set<Spot> erratic = new HashSet<>();
  private final Set<CopiedTable> erraticTables = new TreeSet<>();

  /** One cell, or with an empty key that column of all new rows. */
  private record Spot(CopiedTable table, List<Cell> key, int column) {}

  /**
   * A changed row without its noise.
   *
   * @param key empty for a new row
   * @param cells null for a deleted row
   */
  record Masked(CopiedTable table, List<Cell> key, @Nullable List<String> cells) {}

  public Comparison(Noise noise) {
    this.noise = noise;
  }

  /** Every run must be added before it is compared. */
  public void add(Residue residue) {
    noise.findStamps(residue);
    for (RowChange change : residue.changes()) {
      words(change.before()).forEach(oldWords::add);
      words(change.after())
          .forEach(
              word ->
                  runsOfWord.computeIfAbsent(word, unseen -> new HashSet<>()).add(residue.run()));
    }
  }

  private static Stream<String> words(@Nullable List<Cell> row) {
    return row == null ? Stream.empty() : row.stream().map(Noise::text).flatMap(Comparison::words);
  }

  private static Stream<String> words(String text) {
    return WORD.matcher(text).results().map(MatchResult::group);
  }

  /** Takes what differs between two runs of one order for noise. */
  public void learn(Residue first, Residue second) {
    for (Lesson lesson : Lesson.values()) {
      Map<Spot, List<String>> ones = spots(first);
      Map<Spot, List<String>> others = spots(second);
      Set<Spot> all = new HashSet<>(ones.keySet());
      all.addAll(others.keySet());
      for (Spot spot : all) {
        List<String> one = ones.getOrDefault(spot, List.of());
        List<String> other = others.getOrDefault(spot, List.of());
        if (one.size() != other.size()) {
          erraticTables.add(spot.table());
        } else if (!one.equals(other)) {
          learn(lesson, spot, one, other);
        }
      }
    }
  }

  /** What may explain a difference, from what hides least to what hides most. */
  private enum Lesson {
    STAMP,
    TOKEN,
    WHOLE_CELL
  }

  private void learn(Lesson lesson, Spot spot, List<String> one, List<String> other) {
    switch (lesson) {
      case STAMP -> {
        if (!Stamps.in(String.join(" ", one)).equals(Stamps.in(String.join(" ", other)))) {
          noise.sawStamp(new Noise.Place(spot.table(), spot.column()));
        }
      }
      case TOKEN -> learnTokens(spot, one, other);
      case WHOLE_CELL -> {
        erratic.add(spot);
        noise.sawVary(new Noise.Place(spot.table(), spot.column()));
      }
    }
  }

  private void learnTokens(Spot spot, List<String> one, List<String> other) {
    Set<String> common = other.stream().flatMap(Comparison::words).collect(toSet());
    int shortest =
        one.stream()
            .flatMap(Comparison::words)
            .filter(word -> !common.contains(word))
            .mapToInt(String::length)
            .min()
            .orElse(0);
    if (shortest >= SHORTEST_TOKEN) {
      noise.sawToken(new Noise.Place(spot.table(), spot.column()), shortest);
    }
  }

  private Map<Spot, List<String>> spots(Residue residue) {
    Map<Spot, List<String>> spots = new HashMap<>();
    for (Map.Entry<Masked, List<RowChange>> entry : masked(residue).entrySet()) {
      Masked row = entry.getKey();
      for (int column = 0; column < row.table().columns().size(); column++) {
        List<String> values =
            spots.computeIfAbsent(
                new Spot(row.table(), row.key(), column), spot -> new ArrayList<>());
        values.addAll(
            Collections.nCopies(
                entry.getValue().size(), row.cells() == null ? "" : row.cells().get(column)));
      }
    }
    spots.values().forEach(Collections::sort);
    return spots;
  }

  /** The tables, and the columns as {@code table.column}, whose noise would hide any damage. */
  public Set<String> blindSpots() {
    Set<String> names = new TreeSet<>();
    erraticTables.forEach(table -> names.add(table.name()));
    erratic.forEach(
        spot -> names.add(spot.table().name() + "." + spot.table().columns().get(spot.column())));
    return names;
  }

  public boolean same(Residue one, Residue other) {
    return surplus(one, other).isEmpty() && surplus(other, one).isEmpty();
  }

  /** The changes of one run that the other has nothing to match. */
  List<RowChange> surplus(Residue one, Residue other) {
    Map<Masked, List<RowChange>> others = masked(other);
    List<RowChange> surplus = new ArrayList<>();
    masked(one)
        .forEach(
            (row, changes) ->
                changes.stream()
                    .skip(others.getOrDefault(row, List.of()).size())
                    .forEach(surplus::add));
    return surplus;
  }

  private Map<Masked, List<RowChange>> masked(Residue residue) {
    Map<String, Long> mentions = mentions(residue);
    Map<Masked, List<RowChange>> rows = new LinkedHashMap<>();
    for (RowChange change : residue.changes()) {
      List<String> after = masked(change, change.after(), mentions);
      if (!erraticTables.contains(change.table())
          && !Objects.equals(after, masked(change, change.before(), mentions))) {
        Masked row =
            new Masked(change.table(), change.before() == null ? List.of() : change.key(), after);
        rows.computeIfAbsent(row, unseen -> new ArrayList<>()).add(change);
      }
    }
    return rows;
  }

  /** The columns in which two states of a row differ by more than noise. */
  List<Integer> differences(RowChange one, Residue ofOne, RowChange other, Residue ofOther) {
    List<String> first = masked(one, one.after(), mentions(ofOne));
    List<String> second = masked(other, other.after(), mentions(ofOther));
    return first == null || second == null
        ? List.of()
        : IntStream.range(0, first.size())
            .filter(at -> !first.get(at).equals(second.get(at)))
            .boxed()
            .toList();
  }

  /** Whether a cell holds nothing but what is the same in every run. */
  boolean isSteady(RowChange change, int column, Residue residue) {
    List<Cell> row = change.after() == null ? change.before() : change.after();
    List<String> masked = masked(change, row, mentions(residue));
    return row != null && masked != null && masked.get(column).equals(Noise.text(row.get(column)));
  }

  /**
   * How many cells are each new key. That tells two orders with a line each from one with both,
   * without depending on which got which key.
   */
  private static Map<String, Long> mentions(Residue residue) {
    Map<String, Long> mentions = new HashMap<>();
    residue.keys().forEach(key -> mentions.put(key, 0L));
    for (RowChange change : residue.changes()) {
      if (change.before() == null && change.after() != null && change.table().counter() >= 0) {
        mentions.put(Noise.text(change.after().get(change.table().counter())), 0L);
      }
    }
    mentions.keySet().removeIf(key -> key.length() < SHORTEST_KEY);
    for (RowChange change : residue.changes()) {
      for (Cell cell : Objects.requireNonNullElse(change.after(), List.<Cell>of())) {
        mentions.computeIfPresent(Noise.text(cell), (key, count) -> count + 1);
      }
    }
    return mentions;
  }

  private @Nullable List<String> masked(
      RowChange change, @Nullable List<Cell> row, Map<String, Long> mentions) {
    if (row == null) {
      return null;
    }
    boolean isNew = change.before() == null;
    List<String> cells = new ArrayList<>();
    for (int column = 0; column < row.size(); column++) {
      String text = Noise.text(row.get(column));
      if (erratic.contains(new Spot(change.table(), isNew ? List.of() : change.key(), column))) {
        cells.add("<varies>");
      } else if (noise.isVersion(new Noise.Place(change.table(), column))) {
        cells.add("<version>");
      } else if (mentions.containsKey(text)) {
        cells.add("<key " + mentions.get(text) + ">");
      } else if (isNew && column == change.table().counter()) {
        cells.add("<key>");
      } else {
        cells.add(masked(text, new Noise.Place(change.table(), column), mentions.keySet()));
      }
    }
    return cells;
  }

  private String masked(String cell, Noise.Place place, Set<String> keys) {
    String text = noise.isStamped(place) ? Stamps.masked(cell) : cell;
    if (!keys.isEmpty() && text.length() >= SHORTEST_KEY) {
      text =
          NUMBER.matcher(text).replaceAll(number -> keys.contains(number.group()) ? "<key>" : "$0");
    }
    int shortest = noise.shortestToken(place);
    if (shortest <= text.length()) {
      text =
          WORD.matcher(text)
              .replaceAll(
                  word ->
                      word.group().length() >= shortest && isUnique(word.group())
                          ? "<token>"
                          : "$0");
    }
    return text;
  }

  private boolean isUnique(String word) {
    return !oldWords.contains(word) && runsOfWord.getOrDefault(word, Set.of()).size() <= 1;
  }
}
