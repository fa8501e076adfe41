package dev.augur.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.trace.Event;
import dev.augur.trace.Frame;
import dev.augur.trace.file.TraceFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What the script agents must leave alone, and what {@link SuitesTest}'s applications never do. */
@Timeout(300)
class ScriptAgentsTest {
  /** The server shows the text that it received. */
  private static final String ECHO =
      "SELECT info FROM information_schema.processlist WHERE id = CONNECTION_ID();";

  @TempDir Path folder;
  private AgentRig rig;

  @BeforeEach
  void makeTheProject() throws IOException {
    rig = new AgentRig(folder);
  }

  private static List<Event.Statement> statements(AgentRig.Run run, String containing) {
    return TraceFiles.read(run.trace()).events().stream()
        .filter(Event.Statement.class::isInstance)
        .map(Event.Statement.class::cast)
        .filter(statement -> statement.sql().contains(containing))
        .toList();
  }

  /** The script prints what the server received through the proxy, and then directly. */
  private void labelsOnlyTheProxy(String command) throws Exception {
    List<String> lines =
        rig.record(command).output().lines().filter(line -> line.startsWith("SELECT")).toList();
    assertThat(lines).hasSize(2);
    assertThat(lines.get(0)).contains("augur_frames");
    assertThat(lines.get(1)).doesNotContain("/*");
  }

  private void saysOneLineAndLabelsNothing(String command, String problem) throws Exception {
    String output = rig.record(command).output();
    assertThat(output).containsOnlyOnce("augur: ").contains(problem, "SELECT").doesNotContain("/*");
  }

  @Test
  void python() throws Exception {
    rig.write(
        "echo.py",
        """
        import os, MySQLdb
        for side in "AUGUR", "DIRECT":
            cursor = MySQLdb.connect(host=os.environ[side + "_HOST"], port=int(os.environ[side + "_PORT"]),
                                     user=os.environ["DB_USER"], passwd=os.environ["MYSQL_PWD"]).cursor()
            cursor.execute("%s")
            print(cursor.fetchone()[0])
        """
            .formatted(ECHO));
    labelsOnlyTheProxy("$PYTHON echo.py");
    saysOneLineAndLabelsNothing(
        "$PYTHON -c 'import django; django.VERSION = (99, 0, 0, \"final\", 0); import django.core.handlers.base, echo'",
        "Django 99.0");
    saysOneLineAndLabelsNothing(
        "$PYTHON -c 'import augur_agent.stack as s; s.project_calls = None; import echo'",
        "failed with TypeError");
    rig.write("own/sitecustomize.py", "print('the user\\'s')");
    assertThat(rig.record("PYTHONPATH=$PYTHONPATH:own $PYTHON -c pass").output())
        .isEqualTo("the user's\n");
  }

  @Test
  void ruby() throws Exception {
    rig.write(
        "echo.rb",
        """
        require "mysql2"
        clients = %%w[AUGUR DIRECT].map do |side|
          Mysql2::Client.new(host: ENV["#{side}_HOST"], port: ENV["#{side}_PORT"], username: ENV["DB_USER"], password: ENV["MYSQL_PWD"])
        end
        clients.each { |client| puts client.query("%s").first.values }
        kept = clients.first.prepare("DO ?")
        2.times { |n| AugurAgent::Activity.doing(AugurAgent::Hooks.request({})) { kept.execute(n) } }
        """
            .formatted(ECHO));
    labelsOnlyTheProxy("ruby echo.rb");
    assertThat(statements(rig.record("ruby echo.rb"), "augur:request"))
        .extracting(Event.Statement::sql)
        .hasSize(2)
        .doesNotHaveDuplicates();
    saysOneLineAndLabelsNothing(
        "ruby -e 'module ActiveSupport; module VERSION; MAJOR = 99; STRING = \"99.0\"; end; end; load \"./echo.rb\"'",
        "Rails 99.0");
    saysOneLineAndLabelsNothing(
        "ruby -e 'AugurAgent::Stack.singleton_class.undef_method(:entrance); load \"./echo.rb\"'",
        "failed with NoMethodError");
  }

  @Test
  void rubyTakesACallForAUnitButNotInATestOfRequests() throws Exception {
    rig.write(
        "app/till.rb",
        """
        require "mysql2"
        DB = Mysql2::Client.new(host: ENV["AUGUR_HOST"], port: ENV["AUGUR_PORT"], username: ENV["DB_USER"], password: ENV["MYSQL_PWD"])
        def ring(word) = DB.query("DO '#{word}'")
        """);
    rig.write(
        "test/till_test.rb",
        """
        require "minitest/autorun"
        require "./app/till"
        class TillTest < Minitest::Test
          def test_it = ring("model")
        end
        class WebTest < Minitest::Test
          def assert_response = nil
          def test_it = ring("web")
        end
        """);
    AgentRig.Run run = rig.record("ruby test/till_test.rb");
    assertThat(statements(run, "'model'").get(0).sql()).contains("request_id");
    Event.Statement preparation = statements(run, "'web'").get(0);
    assertThat(preparation.sql()).isEqualTo("DO 'web'");
    assertThat(preparation.frames()).extracting(Frame::path).containsExactly("test/till_test.rb");
  }

  @Test
  void node() throws Exception {
    rig.write(
        "echo.cjs",
        """
        const env = process.env;
        (async () => {
          for (const side of ["AUGUR", "DIRECT"]) {
            const options = { host: env[side + "_HOST"], port: env[side + "_PORT"], user: env.DB_USER, password: env.MYSQL_PWD };
            const connection = await require("mysql2/promise").createConnection(options);
            console.log(Object.values((await connection.query("%s"))[0][0])[0]);
            await connection.end();
          }
        })();
        """
            .formatted(ECHO));
    labelsOnlyTheProxy("node echo.cjs");
    saysOneLineAndLabelsNothing(
        "node -e 'Array.prototype.findLastIndex = undefined; require(\"./echo.cjs\")'",
        "failed with TypeError");
  }

  @Test
  void nodeKeepsRequestsApartThroughCallbacksAndABusyPool() throws Exception {
    rig.write(
        "server.cjs",
        """
        const env = process.env;
        const options = { host: env.AUGUR_HOST, port: env.AUGUR_PORT, user: env.DB_USER, password: env.MYSQL_PWD, connectionLimit: 1 };
        const pool = require(process.argv[2]).createPool({ ...options, allowPublicKeyRetrieval: true });
        const server = require("node:http").createServer((request, response) => {
          pool.query("DO 'first', ?", [request.url], () => {
            pool.query("DO 'second', ?", [request.url], () => response.end());
          });
        }).listen(0, "127.0.0.1", async () => {
          await Promise.all(["a", "b", "c"].map((path) => fetch(`http://127.0.0.1:${server.address().port}/${path}`)));
          process.exit();
        });
        """);
    for (String driver : List.of("mysql2", "mariadb/callback")) {
      AgentRig.Run run = rig.record("node server.cjs " + driver);
      for (String path : List.of("a", "b", "c")) {
        List<Event.Statement> sent = statements(run, "'/" + path + "'");
        assertThat(sent)
            .as(driver)
            .extracting(statement -> statement.frames().get(0).line())
            .containsExactly(5, 6);
        assertThat(sent)
            .as(driver)
            .allMatch(statement -> statement.sql().endsWith("route='GET%20%2F" + path + "'*/"));
      }
    }
  }

  @Test
  void phpStillRunsTheUsersOwnPrependFile() throws Exception {
    rig.write("first.php", "<?php echo 'first ';");
    rig.write("php.ini", "auto_prepend_file = first.php");
    rig.write("main.php", "<?php echo class_exists('AugurAgent\\WordPress') ? 'agent' : 'alone';");
    assertThat(rig.record("php -c php.ini main.php").output()).isEqualTo("first agent");
  }
}
