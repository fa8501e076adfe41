package dev.augur.agent.project;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The source files under a project's folder, by name. */
final class SourceIndex {
  private static final Pattern SOURCE = Pattern.compile(".+\\.(java|kt|groovy|scala)");
  private static final Set<String> GENERATED = Set.of("target", "build", "out", "node_modules");

  private final Path root;
  private final Map<String, List<String>> byName = new HashMap<>();

  SourceIndex(Path root) {
    this.root = root;
    try {
      Files.walkFileTree(root, new Walk());
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /**
   * The path of a class's source, relative to the project, or null if the project does not hold it.
   *
   * @param location where the class was loaded from, which tells the modules of a project apart
   */
  @Nullable String pathOf(String packageName, String file, String location) {
    String full = "/" + (packageName.isEmpty() ? "" : packageName.replace('.', '/') + "/") + file;
    // Kotlin and Scala need not keep a package in a folder of its name.
    boolean anyFolder = !file.endsWith(".java") && location.contains(root.toUri().getPath());
    return byName.getOrDefault(file, List.of()).stream()
        .filter(path -> anyFolder || ("/" + path).endsWith(full))
        .max(
            Comparator.comparing((String path) -> ("/" + path).endsWith(full))
                .thenComparing(path -> sharedStart(path, location))
                .thenComparing(Comparator.reverseOrder()))
        .orElse(null);
  }

  private int sharedStart(String path, String location) {
    String file = root.resolve(path).toUri().getPath();
    int length = file.length();
    while (length > 0 && !location.contains(file.substring(0, length))) {
      length = file.lastIndexOf('/', length - 2) + 1;
    }
    return length;
  }

  private final class Walk extends SimpleFileVisitor<Path> {
    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
      String name = String.valueOf(folder.getFileName());
      // Below src, a folder such as "build" is a package.
      boolean skipped =
          name.startsWith(".")
              || (GENERATED.contains(name) && !("/" + relative(folder)).contains("/src/"));
      return skipped && !folder.equals(root)
          ? FileVisitResult.SKIP_SUBTREE
          : FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
      String name = file.getFileName().toString();
      if (SOURCE.matcher(name).matches()) {
        byName.computeIfAbsent(name, unused -> new ArrayList<>()).add(relative(file));
      }
      return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path file, IOException unreadable) {
      return FileVisitResult.CONTINUE;
    }

    private String relative(Path path) {
      return root.relativize(path).toString().replace(File.separatorChar, '/');
    }
  }
}
