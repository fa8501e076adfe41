package dev.augur.proxy.wire;

import java.util.HashMap;
import java.util.Map;

/** The server's collations, by the numbers that the protocol gives them. */
public final class Collations {
  private final Map<Integer, String> names;
  private final String serverDefault;
  private final Map<Integer, WireCharset> characterSets = new HashMap<>();

  public Collations(Map<Integer, String> names, String serverDefault) {
    this.names = Map.copyOf(names);
    this.serverDefault = serverDefault;
  }

  /** A client that asks for a collation which the server lacks gets the server's default. */
  public String name(int number) {
    return names.getOrDefault(number, serverDefault);
  }

  WireCharset characterSet(int number) {
    return characterSets.computeIfAbsent(number, key -> WireCharset.ofCollation(name(key)));
  }
}
