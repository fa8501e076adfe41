package dev.augur.cli;

import java.io.PrintWriter;
import java.io.Writer;
import java.util.List;

/** Uses what most runs use, so that the launcher can list those classes and archive them. */
public final class Training {
  private static final List<String> COMMANDS =
      List.of(
          "demo",
          "demo --engine solve --format json",
          "demo --isolation causal --format html",
          "demo --literal --isolation causal",
          "demo --format sarif",
          "demo --format junit",
          "help predict");

  private Training() {}

  public static void main(String[] arguments) {
    System.exit(run());
  }

  /** Returns the worst exit status. */
  static int run() {
    PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    int worst = ExitStatus.CLEAN;
    for (String command : COMMANDS) {
      worst = Math.max(worst, Main.run(nowhere, nowhere, command.split(" ", -1)));
    }
    return worst;
  }
}
