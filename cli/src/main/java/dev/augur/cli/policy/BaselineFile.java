package dev.augur.cli.policy;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.augur.cli.policy.Baseline.Remarks;
import dev.augur.cli.policy.Baseline.Section;
import dev.augur.cli.text.JsonHeader;
import dev.augur.cli.text.JsonObject;
import dev.augur.cli.text.WholeFile;
import dev.augur.trace.InputException;
import dev.augur.trace.file.TraceFiles;
import dev.augur.trace.text.Spelling;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Reads and writes baselines. Teams commit these files, so every version that was ever written must
 * stay readable, and the same baseline always gives the same bytes.
 */
public final class BaselineFile {
  private static final String FORMAT = "augur-baseline";
  private static final int VERSION = 2;
  private static final int LARGEST = 16 << 20;

  private BaselineFile() {}

  public static Baseline read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] content = in.readNBytes(LARGEST + 1);
      require(content.length <= LARGEST, "larger than 16 MB, so not a baseline");
      checkHeader(content);
      try (JsonParser json = new JsonFactory().createParser(content)) {
        return baseline(json);
      }
    } catch (JsonProcessingException malformed) {
      throw new InputException(file + ": " + JsonHeader.problem(malformed), malformed);
    } catch (InputException invalid) {
      throw new InputException(file + ": " + invalid.getMessage(), invalid);
    } catch (IOException failure) {
      throw new InputException(file + ": " + TraceFiles.cause(failure), failure);
    }
  }

  /** A pass of its own, since the header may come last in a file whose keys were sorted. */
  private static void checkHeader(byte[] content) throws IOException {
    Map<String, String> header = JsonHeader.of(new ByteArrayInputStream(content));
    require(FORMAT.equals(header.get("format")), "not an Augur baseline");
    String version = header.getOrDefault("version", "none");
    // The versions differ only in their fingerprints, and a race is known under both.
    require(
        version.matches("[12](\\.0)?"),
        "this Augur reads baselines of versions 1 and 2, and this one has " + version);
  }

  private static Baseline baseline(JsonParser json) throws IOException {
    List<IgnoreRule> rules = new ArrayList<>();
    SortedMap<Baseline.Key, Remarks> entries = new TreeMap<>();
    json.nextToken();
    while (json.nextToken() == JsonToken.FIELD_NAME) {
      String name = json.currentName();
      JsonToken value = json.nextToken();
      if (name.equals("format") || name.equals("version")) {
        continue;
      }
      Section section = name.equals("ignore") ? null : section(name);
      require(value == JsonToken.START_ARRAY, "\"" + name + "\" must be a list");
      while (json.nextToken() != JsonToken.END_ARRAY) {
        if (section == null) {
          rules.add(IgnoreRule.parse(json.getText()));
        } else {
          readEntry(json, section, entries);
        }
      }
    }
    return new Baseline(rules, entries);
  }

  private static Section section(String name) {
    for (Section section : Section.values()) {
      if (Spelling.of(section).equals(name)) {
        return section;
      }
    }
    throw new InputException("unknown key \"" + name + "\"");
  }

  private static void readEntry(
      JsonParser json, Section section, Map<Baseline.Key, Remarks> entries) throws IOException {
    String entry = "the entry at line " + json.currentTokenLocation().getLineNr();
    require(json.currentToken() == JsonToken.START_OBJECT, entry + " is not an object");
    Map<String, String> members = new TreeMap<>();
    while (json.nextToken() == JsonToken.FIELD_NAME) {
      String name = json.currentName();
      require(
          List.of("fingerprint", "about", "note").contains(name),
          entry + " has the unknown key \"" + name + "\"");
      if (json.nextToken() != JsonToken.VALUE_NULL) {
        require(json.currentToken() == JsonToken.VALUE_STRING, entry + " needs text for " + name);
        members.put(name, json.getText());
      }
    }
    String fingerprint = members.getOrDefault("fingerprint", "").strip();
    require(!fingerprint.isEmpty(), entry + " has no fingerprint");
    entries.put(
        new Baseline.Key(section, fingerprint),
        new Remarks(members.getOrDefault("about", ""), members.get("note")));
  }

  private static void require(boolean condition, String problem) {
    if (!condition) {
      throw new InputException(problem);
    }
  }

  /** Replaces the file in one step, so that a failure leaves the old one whole. */
  public static void write(Baseline baseline, Path file) {
    WholeFile.write(file, WholeFile.Readers.USUAL, document(baseline)::write);
  }

  private static JsonObject document(Baseline baseline) {
    JsonObject document = new JsonObject().put("format", FORMAT).put("version", VERSION);
    document.putEach("ignore", baseline.rules(), IgnoreRule::toString);
    for (Section section : Section.values()) {
      document.put(
          Spelling.of(section),
          baseline.entries().entrySet().stream()
              .filter(entry -> entry.getKey().section() == section)
              .map(entry -> entry(entry.getKey(), entry.getValue()))
              .toList());
    }
    return document;
  }

  private static JsonObject entry(Baseline.Key key, Remarks remarks) {
    return new JsonObject()
        .put("fingerprint", key.fingerprint())
        .put("about", remarks.about())
        .put("note", remarks.note());
  }
}
