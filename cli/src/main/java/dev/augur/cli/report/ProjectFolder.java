package dev.augur.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.augur.trace.Frame;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * The folder with the application's source. A trace may name any path, and reports get published,
 * so only source files inside this folder are read: no link out of it, and nothing like {@code
 * .env} or {@code database.yml}.
 */
public record ProjectFolder(Path root) {
  private static final int CONTEXT = 2;
  private static final long LARGEST = 4 << 20;
  private static final int LONGEST_LINE = 400;
  private static final Pattern SOURCE =
      Pattern.compile(
          "(?!\\.)(?!.*/\\.).*\\.(java|kt|kts|scala|groovy|clj|jsp|rb|rake|erb|haml|slim|jbuilder|py|php|inc"
              + "|module|phtml|[cm]?[jt]sx?|vue|go|rs|cs|exs?|pl|pm|lua|c|cc|cpp)");

  /** {@code AUGUR_ROOT}, which the agents use too, or else the current folder. */
  public static ProjectFolder current() {
    return new ProjectFolder(
        Path.of(System.getenv().getOrDefault("AUGUR_ROOT", "")).toAbsolutePath().normalize());
  }

  /** Marginalia starts a path with a slash although it is relative to the project. */
  String relative(String recorded) {
    String path = recorded.replace('\\', '/');
    String inside = slashed(root) + "/";
    return (path.startsWith(inside) ? path.substring(inside.length()) : path)
        .replaceFirst("^(\\.?/)+", "");
  }

  /** A trace outside the project is often in a temporary folder, which differs from run to run. */
  String traceName(String trace) {
    Path file = Path.of(trace).toAbsolutePath().normalize();
    return slashed(file.startsWith(root) ? root.relativize(file) : file.getFileName());
  }

  private static String slashed(Path path) {
    return path.toString().replace(File.separatorChar, '/');
  }

  /** The frame's line and its neighbours by number, or nothing. */
  Map<Integer, String> around(Frame frame) {
    List<String> lines = lines(relative(frame.path()));
    Map<Integer, String> excerpt = new TreeMap<>();
    if (frame.line() > 0 && frame.line() <= lines.size()) {
      int last = Math.min(lines.size(), frame.line() + CONTEXT);
      for (int number = Math.max(1, frame.line() - CONTEXT); number <= last; number++) {
        String line = lines.get(number - 1).replace("\t", "    ").stripTrailing();
        excerpt.put(
            number, line.length() > LONGEST_LINE ? line.substring(0, LONGEST_LINE) + "…" : line);
      }
    }
    return excerpt;
  }

  private List<String> lines(String path) {
    try {
      Path folder = root.toRealPath();
      Path file = folder.resolve(path).toRealPath();
      boolean isSource =
          file.startsWith(folder)
              && SOURCE.matcher(slashed(folder.relativize(file))).matches()
              && Files.isRegularFile(file)
              && Files.size(file) <= LARGEST;
      return isSource ? new String(Files.readAllBytes(file), UTF_8).lines().toList() : List.of();
    } catch (IOException | InvalidPathException unreadable) {
      // The report is as true without the excerpt.
      return List.of();
    }
  }
}
