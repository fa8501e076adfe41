package dev.augur.benchmarks.workload;

import java.sql.SQLException;
import java.util.List;

/** A model of the Wikipedia workload: mostly page views, of two pages by two users a scale. */
public final class Wikipedia implements Workload {
  private final int size;

  public Wikipedia(int scale) {
    size = 2 * scale;
  }

  @Override
  public void load(Client client) throws SQLException {
    client.script(
        """
        CREATE TABLE users (id INT PRIMARY KEY, name VARCHAR(255) UNIQUE, edits INT, touched DATETIME);
        CREATE TABLE user_groups (user_id INT, name VARCHAR(16), PRIMARY KEY (user_id, name));
        CREATE TABLE blocks (id INT PRIMARY KEY, user_id INT, KEY (user_id));
        CREATE TABLE pages (id INT PRIMARY KEY, title VARCHAR(255) UNIQUE, latest INT, touched DATETIME);
        CREATE TABLE restrictions (page_id INT PRIMARY KEY, level VARCHAR(60));
        CREATE TABLE texts (id INT AUTO_INCREMENT PRIMARY KEY, body MEDIUMTEXT);
        CREATE TABLE revisions (id INT AUTO_INCREMENT PRIMARY KEY, page_id INT, text_id INT,
          user_id INT, parent_id INT, KEY (page_id));
        CREATE TABLE recent_changes (id INT AUTO_INCREMENT PRIMARY KEY, revision_id INT, made DATETIME);
        CREATE TABLE watchlist (user_id INT, title VARCHAR(255), notified DATETIME,
          PRIMARY KEY (user_id, title), KEY (title))
        """);
    client.fill("users (id, name, edits)", size, id -> List.of(id, "User " + id, 1));
    client.fill("user_groups", size, id -> List.of(id, "editor"));
    client.fill("pages (id, title, latest)", size, id -> List.of(id, "Page " + id, id));
    client.fill("texts", size, id -> List.of(id, "The first words on page " + id + "."));
    client.fill("revisions", size, id -> List.of(id, id, id, id, 0));
    client.fill("watchlist (user_id, title)", size, id -> List.of(id, "Page " + id));
  }

  @Override
  public void run(Client client, Turn turn) throws SQLException {
    int user = turn.pick(size);
    String title = "Page " + turn.pick(size);
    client.transaction(
        () -> {
          switch (turn.choose(1, 1, 7, 90, 1)) {
            case 0 ->
                watch(
                    client, turn, "INSERT IGNORE INTO watchlist VALUES (?, ?, NULL)", user, title);
            case 1 ->
                watch(
                    client,
                    turn,
                    "DELETE FROM watchlist WHERE user_id = ? AND title = ?",
                    user,
                    title);
            case 2 -> edit(client, turn, user, title);
            case 3 -> view(client, user, title);
            default -> {
              client.one("SELECT * FROM users WHERE id = ?", user);
              client.query("SELECT name FROM user_groups WHERE user_id = ?", user);
              view(client, user, title);
            }
          }
        });
  }

  private static void watch(Client client, Turn turn, String change, int user, String title)
      throws SQLException {
    client.update(change, user, title);
    client.update("UPDATE users SET touched = ? WHERE id = ?", turn.now(), user);
  }

  /** Returns the page's latest revision. */
  private static ResponseRow view(Client client, int user, String title) throws SQLException {
    int page = client.one("SELECT * FROM pages WHERE title = ?", title).integer("id");
    client.query("SELECT * FROM restrictions WHERE page_id = ?", page);
    client.query("SELECT * FROM blocks WHERE user_id = ?", user);
    ResponseRow revision =
        client.one(
            "SELECT revisions.* FROM pages JOIN revisions ON revisions.id = latest WHERE pages.id = ?",
            page);
    client.one("SELECT body FROM texts WHERE id = ?", revision.integer("text_id"));
    return revision;
  }

  private static void edit(Client client, Turn turn, int user, String title) throws SQLException {
    ResponseRow parent = view(client, user, title);
    int page = parent.integer("page_id");
    int text =
        client.insert(
            "INSERT INTO texts (body) VALUES (?)", "Edit " + turn.number() + " of " + title + ".");
    int revision =
        client.insert(
            "INSERT INTO revisions (page_id, text_id, user_id, parent_id) VALUES (?, ?, ?, ?)",
            page,
            text,
            user,
            parent.integer("id"));
    client.update(
        "UPDATE pages SET latest = ?, touched = ? WHERE id = ?", revision, turn.now(), page);
    client.update(
        "INSERT INTO recent_changes (revision_id, made) VALUES (?, ?)", revision, turn.now());
    for (ResponseRow watcher :
        client.query(
            "SELECT user_id FROM watchlist WHERE title = ? AND user_id <> ? AND notified IS NULL",
            title,
            user)) {
      client.update(
          "UPDATE watchlist SET notified = ? WHERE user_id = ? AND title = ?",
          turn.now(),
          watcher.integer("user_id"),
          title);
    }
    client.update("UPDATE users SET edits = edits + 1, touched = ? WHERE id = ?", turn.now(), user);
  }
}
