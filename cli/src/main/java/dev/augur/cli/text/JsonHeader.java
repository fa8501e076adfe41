package dev.augur.cli.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.TreeMap;

/** The outermost members of a JSON file, in whatever order a tool has left them. */
public final class JsonHeader {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
          .build();

  private JsonHeader() {}

  /** The text of each, or of its opening bracket. Empty if the file holds no object. */
  public static Map<String, String> of(InputStream in) throws IOException {
    Map<String, String> header = new TreeMap<>();
    try (JsonParser json = JSON.createParser(in)) {
      if (json.nextToken() != JsonToken.START_OBJECT) {
        return header;
      }
      while (json.nextToken() == JsonToken.FIELD_NAME) {
        json.nextToken();
        header.put(json.currentName(), json.getText());
        json.skipChildren();
      }
      if (json.nextToken() != null) {
        throw new JsonParseException(json, "text follows the end of the object");
      }
    }
    return header;
  }

  /** In words that can follow the file's name. */
  public static String problem(JsonProcessingException malformed) {
    String line =
        malformed.getLocation() == null ? "" : " at line " + malformed.getLocation().getLineNr();
    return "not valid JSON" + line + ": " + malformed.getOriginalMessage();
  }
}
