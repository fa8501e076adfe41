package dev.augur.replay.differential;

import dev.augur.replay.differential.Application.Action;
import dev.augur.replay.differential.Application.Threshold;
import dev.augur.trace.IsolationLevel;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Makes a random application out of the things that real ones do, on two rows and a list. */
final class Applications {
  private final SplittableRandom random;
  private final int[] starts;
  private int nextKey = 11;

  private Applications(long seed) {
    random = new SplittableRandom(seed);
    starts = new int[] {random.nextInt(20, 50), random.nextInt(60, 90)};
  }

  static Application of(long seed) {
    return new Applications(seed).application();
  }

  private Application application() {
    List<Program.Table> tables =
        List.of(
            new Program.Table(
                "t", "", List.of("(1, 0, " + starts[0] + ")", "(2, 0, " + starts[1] + ")")),
            new Program.Table("u", chance(30) ? "UNIQUE KEY k (k)" : "", List.of("(5, 1, 7)")));
    int count = chance(12) ? 1 : chance(8) ? 3 : 2;
    List<Application.Unit> units = new ArrayList<>();
    while (units.size() < count) {
      List<Action> actions = new ArrayList<>();
      for (int part = count == 3 ? 1 : 2; part > 0 && actions.size() < 3; part--) {
        actions.addAll(part(part == 1 ? "y" : "x"));
      }
      units.add(new Application.Unit(chance(55), actions));
    }
    return new Application(
        tables, units, chance(50) ? IsolationLevel.READ_COMMITTED : IsolationLevel.REPEATABLE_READ);
  }

  private List<Action> part(String variable) {
    int row = chance(65) ? 1 : 2;
    String here = " WHERE id = " + row;
    String there = " WHERE id = " + (3 - row);
    String lock = chance(25) ? " FOR UPDATE" : "";
    int step = random.nextInt(1, 10) * (chance(60) ? 1 : -1);
    String stepped = "{" + variable + (step > 0 ? "+" : "") + step + "}";
    Action read = new Action("SELECT v FROM t" + here + lock, variable, null, false);
    Threshold low = new Threshold(variable, true, starts[row - 1] - random.nextInt(8));
    int kind = random.nextInt(1, 4);
    String insert = "INSERT INTO u VALUES (" + nextKey++ + ", " + kind + ", %s)";
    return switch (random.nextInt(13)) {
      case 0 -> List.of(read, write("UPDATE t SET v = " + stepped + here, null));
      case 1 -> List.of(read, write("UPDATE t SET v = v - " + Math.abs(step) + here, low));
      case 2 -> List.of(read, write("UPDATE t SET k = " + kind + there, low));
      case 3 ->
          List.of(
              read,
              new Action(
                  "UPDATE t SET v = " + stepped + here + " AND v = {" + variable + "}",
                  "",
                  null,
                  true));
      case 4 -> List.of(read, write(insert.formatted("{" + variable + "}"), null));
      case 5 ->
          List.of(
              new Action("SELECT COUNT(*) FROM u WHERE k = " + kind + lock, variable, null, false),
              write(insert.formatted(3), new Threshold(variable, false, random.nextInt(1, 3))));
      case 6 ->
          List.of(
              new Action("SELECT SUM(v) FROM u", variable, null, false),
              write("UPDATE t SET v = {" + variable + "}" + here, null));
      case 7 ->
          List.of(
              new Action(
                  "SELECT id FROM u WHERE k = " + kind + " ORDER BY id LIMIT 1",
                  variable,
                  null,
                  false),
              write("DELETE FROM u WHERE id = {" + variable + "}", null));
      case 8 ->
          List.of(
              write("SELECT v INTO @" + variable + " FROM t" + here + lock, null),
              write(
                  "UPDATE t SET v = @" + variable + " + " + step + (chance(70) ? here : there),
                  null));
      case 9 -> List.of(write("UPDATE t SET k = (SELECT COUNT(*) FROM u)" + here, null));
      case 10 -> List.of(write("UPDATE t SET v = v + " + step + here, null));
      case 11 -> List.of(write("UPDATE t SET k = " + kind + (chance(80) ? here : ""), null));
      default -> List.of(chance(50) ? read : write(insert.formatted(4), null));
    };
  }

  private static Action write(String sql, Threshold unless) {
    return new Action(sql, "", unless, false);
  }

  private boolean chance(int percent) {
    return random.nextInt(100) < percent;
  }
}
