package dev.augur.agent.project;

import java.nio.file.Path;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A class whose source is in the user's project. */
public final class ProjectClass {
  private static final Pattern TEST_OUTPUT =
      Pattern.compile(
          "/(test-classes|out/test/[^/]+|(build/classes/\\w+|bin)/(test\\w*|\\w+Test))/$"
              + "|-(tests|test-fixtures)\\.jar$");
  private static final Pattern DOWNLOADED =
      Pattern.compile(".*/(\\.m2|\\.gradle|\\.ivy2)/.*(?<!SNAPSHOT)\\.jar");

  private static final ClassValue<Optional<ProjectClass>> CLASSES =
      new ClassValue<>() {
        @Override
        protected Optional<ProjectClass> computeValue(Class<?> type) {
          return Optional.ofNullable(find(type));
        }
      };

  /** Read when first needed: a build tool's own process never sends SQL. */
  private static final class Index {
    static final SourceIndex SOURCES =
        new SourceIndex(Path.of(System.getenv().getOrDefault("AUGUR_ROOT", "")).toAbsolutePath());
  }

  private final String name;
  private final String path;
  private final boolean test;
  private final ClassFile file;

  private ProjectClass(String name, String path, boolean test, ClassFile file) {
    this.name = name;
    this.path = path;
    this.test = test;
    this.file = file;
  }

  public static @Nullable ProjectClass of(Class<?> type) {
    return CLASSES.get(type).orElse(null);
  }

  /** The class that has the code for a method of a framework's wrapper, if it is the project's. */
  public static @Nullable ProjectClass behind(Class<?> wrapper, String method, String descriptor) {
    for (Class<?> type = wrapper.getSuperclass(); type != null; type = type.getSuperclass()) {
      ProjectClass found = of(type);
      if (found != null && found.firstLine(method, descriptor) > 0) {
        return found;
      }
    }
    return null;
  }

  /** The project's interface that declares a method of a proxy, as a repository or mapper does. */
  public static @Nullable ProjectClass declaring(Class<?> proxy, String method) {
    for (Class<?> type : proxy.getInterfaces()) {
      if (of(type) != null
          && Arrays.stream(type.getDeclaredMethods()).anyMatch(m -> m.getName().equals(method))) {
        return of(type);
      }
    }
    return null;
  }

  /** Whether it is named as the subclasses that Spring, Guice and Quarkus put around a class. */
  public static boolean isWrapper(Class<?> type) {
    String name = type.getName();
    return name.contains("$$") || name.endsWith("_Subclass");
  }

  /** Whether a build tool keeps compiled tests there. */
  public static boolean holdsTests(@Nullable ProtectionDomain domain) {
    return TEST_OUTPUT.matcher(location(domain)).find();
  }

  private static String location(@Nullable ProtectionDomain domain) {
    CodeSource source = domain == null ? null : domain.getCodeSource();
    return source == null || source.getLocation() == null
        ? ""
        : source.getLocation().getPath().replace("%20", " ");
  }

  private static @Nullable ProjectClass find(Class<?> type) {
    ProtectionDomain domain = type.getProtectionDomain();
    String location = location(domain);
    if (type.getClassLoader() == null
        || location.isEmpty()
        || isWrapper(type)
        || DOWNLOADED.matcher(location).matches()) {
      return null;
    }
    ClassFile file = ClassFile.of(type);
    String path = Index.SOURCES.pathOf(type.getPackageName(), file.source(), location);
    String name = type.getName().substring(type.getName().lastIndexOf('.') + 1);
    return path == null
        ? null
        : new ProjectClass(
            name.replaceAll("\\$\\d.*", "").replace('$', '.'), path, holdsTests(domain), file);
  }

  /** Such as {@code Shop.buy}. A lambda has the name of the method around it. */
  public String nameOf(String method) {
    return name + "." + (method.startsWith("lambda$") ? method.split("\\$")[1] : method);
  }

  public String path() {
    return path;
  }

  public boolean isTest() {
    return test;
  }

  public int firstLine(String method, String descriptor) {
    return file.firstLine(method, descriptor);
  }
}
