package dev.augur.confirm;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.augur.confirm.compare.Wound;
import dev.augur.confirm.copy.CopiedTable;
import dev.augur.confirm.copy.Gist;
import dev.augur.confirm.copy.RecordedPast;
import dev.augur.confirm.copy.TableLinks;
import dev.augur.confirm.race.Bout;
import dev.augur.confirm.race.Contest;
import dev.augur.confirm.race.Harm;
import dev.augur.confirm.race.Performance;
import dev.augur.confirm.race.Sent;
import dev.augur.confirm.race.Verdicts;
import dev.augur.confirm.result.Confirmation;
import dev.augur.predictor.result.Advice;
import dev.augur.predictor.result.Anomaly;
import dev.augur.predictor.result.CodeSite;
import dev.augur.predictor.result.Damage;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Fingerprints;
import dev.augur.predictor.result.Rank;
import dev.augur.predictor.result.Witness;
import dev.augur.trace.Event;
import dev.augur.trace.Server;
import dev.augur.trace.Trace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Harm as a finding of its own, for when the model did not propose it.
 *
 * <p>Its fingerprint holds no SQL, since a fix changes that. The first part stands for the route of
 * the request that did the damage, so that {@code --only} can tell which requests to send. The last
 * is a checksum, which tells a race that was fixed from a fingerprint that was mistyped.
 *
 * @param requests the ids of the contest's requests, by lane
 */
record Discovery(List<Integer> requests, Contest contest, Bout bout, TableLinks links) {
  private static final int PART = 6;
  private static final int CHECKSUM = 4;

  /** Whether a fingerprint, or its start, may be that of harm done by this route. */
  static boolean mayName(String fingerprint, String route) {
    return part("route", route)
        .startsWith(fingerprint.substring(0, Math.min(PART, fingerprint.length())));
  }

  static boolean isWhole(String fingerprint) {
    return fingerprint.length() > 2 * PART
        && fingerprint.equals(checked(fingerprint.substring(0, 2 * PART)));
  }

  private static String checked(String start) {
    return start + Fingerprints.of(start).substring(0, CHECKSUM);
  }

  private static String part(String... parts) {
    return Fingerprints.of(parts).substring(0, PART);
  }

  Harm harm() {
    return requireNonNull(bout.harm());
  }

  String route() {
    return harm().culprit().action().name();
  }

  /** The damage from which the rest follows, unless a status is what is wrong. */
  Optional<Wound> wound() {
    return harm().kind() == Harm.Kind.ROWS ? Optional.of(harm().wounds().get(0)) : Optional.empty();
  }

  /** The tables that the cause is about. */
  Set<CopiedTable> tables() {
    return wound().map(wound -> Set.of(wound.table())).orElseGet(() -> tablesOf(harm().cause()));
  }

  Set<CopiedTable> tablesOf(@Nullable Sent sent) {
    return sent == null
        ? Set.of()
        : links.named(sent.gist().writes() ? sent.gist().targets() : sent.gist().names());
  }

  String fingerprint() {
    return checked(
        part("route", route())
            + part(
                harm().kind().name(),
                harm().kind() == Harm.Kind.STATUSES
                    ? ""
                    : tables().stream().map(CopiedTable::name).collect(joining(",")),
                wound().map(wound -> wound.columns() + " " + wound.keys()).orElse("")));
  }

  /** Whether the other shows nothing that this does not. */
  boolean covers(Discovery other) {
    return route().equals(other.route()) && hasDamageOf(other);
  }

  /** The same, whichever code did it. */
  boolean hasDamageOf(Discovery other) {
    if (harm().kind() == Harm.Kind.STATUSES) {
      return other.harm().kind() == Harm.Kind.STATUSES && route().equals(other.route());
    }
    Set<String> columns = wound().map(Wound::columns).orElse(Set.of());
    Set<String> others = other.wound().map(Wound::columns).orElse(Set.of());
    return harm().kind() == other.harm().kind()
        && tables().equals(other.tables())
        && wound().map(Wound::keys).equals(other.wound().map(Wound::keys))
        && columns.containsAll(others)
        && columns.isEmpty() == others.isEmpty();
  }

  Finding finding(Server server, List<Finding> variants) {
    Confirmation confirmation = Verdicts.harm(bout);
    CodeSite site = site();
    return new Finding(
        anomaly(),
        harm().kind() == Harm.Kind.ROWS ? Rank.HIGH : Rank.MEDIUM,
        "The application did it when the order was forced.",
        "The model did not propose this race. It was found by racing requests that share a table.",
        new Damage(confirmation.summary(), confirmation.rows()),
        site,
        1,
        true,
        List.of(),
        witness(server, site),
        List.of(),
        Advice.NONE,
        null,
        variants);
  }

  private Anomaly anomaly() {
    return wound()
        .map(wound -> wound.columns().isEmpty() ? Anomaly.PHANTOM : Anomaly.LOST_UPDATE)
        .orElse(Anomaly.SERIALIZATION_CYCLE);
  }

  /** The writes to the damaged table, and the culprit's reads of it that depend on the order. */
  private CodeSite site() {
    Set<CopiedTable> tables = tables();
    Set<String> shapes = new TreeSet<>();
    contest.sensitiveReads(harm().culprit().action()).stream()
        .filter(gist -> !Collections.disjoint(links.named(gist.names()), tables))
        .forEach(gist -> shapes.add(gist.shape()));
    bout.ending().performances().stream()
        .flatMap(performance -> performance.sent().stream())
        .filter(sent -> sent.gist().writes() && !Collections.disjoint(tablesOf(sent), tables))
        .forEach(sent -> shapes.add(sent.gist().shape()));
    return new CodeSite(
        fingerprint(),
        List.of(),
        List.copyOf(shapes),
        tables.stream().map(CopiedTable::name).toList(),
        wound().stream()
            .flatMap(
                wound ->
                    wound.columns().stream().map(column -> wound.table().name() + "." + column))
            .toList(),
        wound().stream().flatMap(wound -> wound.keys().stream()).toList(),
        bout.ending().performances().stream()
            .map(one -> one.action().name())
            .distinct()
            .sorted()
            .toList());
  }

  private Witness witness(Server server, CodeSite site) {
    List<Witness.Unit> units = new ArrayList<>();
    Map<Long, List<Witness.Step>> steps = new TreeMap<>();
    for (Performance performance : bout.ending().performances()) {
      int lane = units.size();
      String name = performance.action().name();
      units.add(
          new Witness.Unit(
              Verdicts.letter(lane),
              name,
              name,
              true,
              List.of(),
              List.of(),
              lane,
              requests.get(lane)));
      for (Sent sent : performance.sent()) {
        boolean relevant =
            site.shapes().contains(sent.gist().shape()) || sent.gist().effect() == Gist.Effect.END;
        steps.put(
            sent.order(),
            sent.statements().stream().map(statement -> step(lane, statement, relevant)).toList());
      }
    }
    return new Witness(
        new Trace(server, List.of(), List.of(), true),
        units,
        steps.values().stream().flatMap(List::stream).toList(),
        false);
  }

  private static Witness.Step step(int lane, Event.Statement statement, boolean relevant) {
    return new Witness.Step(
        lane,
        RecordedPast.runnable(statement),
        statement.context().database(),
        statement.context().isolation(),
        statement.response(),
        null,
        null,
        statement.sent(),
        0,
        List.of(),
        relevant,
        Witness.Step.SUPPLIED,
        statement.frames());
  }
}
