package dev.augur.cli;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * Makes each language's runtime load its agent, and keeps what the user's variables already say.
 */
final class AgentEnvironment {
  private AgentEnvironment() {}

  /** A runtime would refuse to start without a file that it is told to load, so each must exist. */
  static void load(Path agents, Map<String, String> environment) {
    Path java = agents.resolve("augur-agent.jar");
    if (Files.exists(java)) {
      append(environment, "JAVA_TOOL_OPTIONS", " ", "\"-javaagent:" + java + "\"");
    }
    Path ruby = agents.resolve("ruby");
    if (Files.exists(ruby.resolve("augur_agent.rb"))) {
      // RUBYOPT has no quoting, so a path with a space must go in RUBYLIB.
      boolean spaced = ruby.toString().contains(" ");
      append(environment, "RUBYLIB", File.pathSeparator, ruby.toString());
      append(
          environment,
          "RUBYOPT",
          " ",
          "-r" + (spaced ? "augur_agent" : ruby.resolve("augur_agent")));
    }
    Path python = agents.resolve("python");
    if (Files.exists(python.resolve("sitecustomize.py"))) {
      // Python runs only the first sitecustomize, and the agent's runs the next.
      environment.merge(
          "PYTHONPATH",
          python.toString(),
          (old, ours) -> old.isEmpty() ? ours : ours + File.pathSeparator + old);
    }
    Path node = agents.resolve("node").resolve("agent.cjs");
    if (Files.exists(node)) {
      append(
          environment,
          "NODE_OPTIONS",
          " ",
          "--require \"" + node.toString().replace("\\", "\\\\") + "\"");
    }
    Path php = agents.resolve("php");
    if (Files.exists(php.resolve("augur.ini"))) {
      // An empty entry stands for PHP's own folder, which loads its extensions.
      environment.put(
          "PHP_INI_SCAN_DIR",
          environment.getOrDefault("PHP_INI_SCAN_DIR", "") + File.pathSeparator + php);
      environment.put("AUGUR_PHP_AGENT", php.resolve("agent.php").toString());
    }
  }

  private static void append(
      Map<String, String> environment, String name, String separator, String value) {
    environment.merge(name, value, (old, ours) -> old.isEmpty() ? ours : old + separator + ours);
  }
}
