package dev.augur.agent.weave;

import static dev.augur.agent.support.Reflection.get;
import static java.util.Objects.requireNonNull;

import dev.augur.agent.activity.Servlets;
import dev.augur.agent.activity.Tasks;
import dev.augur.agent.activity.TestRun;
import dev.augur.agent.jdbc.Statements;
import dev.augur.agent.spring.TestTransaction;
import dev.augur.agent.support.Exit;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The methods of drivers and frameworks that the agent watches, and what it does around each. */
enum Hook {
  /** Changes the text, and so has no advice. */
  PREPARE(
      "prepareStatement\\(Ljava/lang/String;.*",
      "com/mysql/cj/jdbc/ConnectionImpl",
      "org/mariadb/jdbc/Connection",
      "org/mariadb/jdbc/MariaDbConnection"),
  /** Likewise. */
  SEND_TEXT(
      "(execute(Query|Update|LargeUpdate)?|addBatch)\\(Ljava/lang/String;.*",
      "com/mysql/cj/jdbc/StatementImpl",
      "org/mariadb/jdbc/Statement",
      "org/mariadb/jdbc/MariaDbStatement"),
  EXECUTE(
      "execute(Large)?(Query|Update|Batch)?\\(.*",
      "com/mysql/cj/jdbc/StatementImpl",
      "com/mysql/cj/jdbc/ClientPreparedStatement",
      "org/mariadb/jdbc/Statement",
      "org/mariadb/jdbc/BasePreparedStatement",
      "org/mariadb/jdbc/ClientPreparedStatement",
      "org/mariadb/jdbc/ServerPreparedStatement",
      "org/mariadb/jdbc/MariaDbStatement",
      "org/mariadb/jdbc/ClientSidePreparedStatement",
      "org/mariadb/jdbc/ServerSidePreparedStatement"),
  TEST_RUNNER(
      "(prepare|before|after|run)\\(Lorg/junit/(jupiter|runner)/.*",
      "org/junit/jupiter/engine/descriptor/ClassBasedTestDescriptor",
      "org/junit/jupiter/engine/descriptor/TestMethodTestDescriptor",
      "org/junit/runners/ParentRunner"),
  JUPITER_TEST(
      "execute\\(Lorg/junit/jupiter/.*",
      "org/junit/jupiter/engine/descriptor/TestMethodTestDescriptor"),
  JUNIT4_TEST(
      "methodBlock\\(.*",
      "org/junit/runners/BlockJUnit4ClassRunner",
      "org/springframework/test/context/junit4/SpringJUnit4ClassRunner"),
  TEST_BODY(
      "(invokeTestMethod|evaluate|runTest)\\(.*",
      "org/junit/jupiter/engine/descriptor/TestMethodTestDescriptor",
      "org/junit/internal/runners/statements/InvokeMethod",
      "junit/framework/TestCase"),
  DYNAMIC_TEST(
      "execute\\(Lorg/junit/jupiter/.*",
      "org/junit/jupiter/engine/descriptor/DynamicTestTestDescriptor"),
  SERVLET_REQUEST(
      "(service|doFilter)\\(Lja(karta|vax)/servlet/ServletRequest;.*",
      "jakarta/servlet/http/HttpServlet",
      "javax/servlet/http/HttpServlet",
      "org/apache/catalina/core/ApplicationFilterChain",
      "org/springframework/mock/web/MockFilterChain",
      "org/springframework/web/filter/OncePerRequestFilter"),
  /** Some servlets, as CXF's, never call their base class. */
  JETTY_REQUEST(
      "handle\\(.*",
      "org/eclipse/jetty/servlet/ServletHolder",
      "org/eclipse/jetty/ee10/servlet/ServletHolder"),
  SUBMIT_TO_POOL("execute\\(.*", "java/util/concurrent/ThreadPoolExecutor"),
  MAKE_TASK("<init>\\(.*", "java/util/concurrent/ForkJoinTask"),
  RUN_TASK("doExec\\(.*", "java/util/concurrent/ForkJoinTask"),
  /** The call of {@code run} inside it is replaced. */
  POOL_LOOP("runWorker\\(.*", "java/util/concurrent/ThreadPoolExecutor"),
  START_TEST_TRANSACTION(
      "startTransaction\\(.*", "org/springframework/test/context/transaction/TransactionContext"),
  END_TEST_TRANSACTION(
      "endTransaction\\(.*", "org/springframework/test/context/transaction/TransactionContext"),
  BEGIN(
      "getTransaction\\(.*",
      "org/springframework/transaction/support/AbstractPlatformTransactionManager"),
  COMMIT(
      "commit\\(.*", "org/springframework/transaction/support/AbstractPlatformTransactionManager"),
  ROLLBACK(
      "rollback\\(.*",
      "org/springframework/transaction/support/AbstractPlatformTransactionManager"),
  USE_SESSION(
      "invoke\\(.*",
      "org/springframework/orm/jpa/SharedEntityManagerCreator$SharedEntityManagerInvocationHandler",
      "org/mybatis/spring/SqlSessionTemplate$SqlSessionInterceptor");

  private final String methods;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> classes;

  /** {@code methods} is a pattern for a method's name and descriptor. */
  Hook(String methods, String... classes) {
    this.methods = methods;
    this.classes = List.of(classes);
  }

  List<String> classes() {
    return classes;
  }

  Pattern methods() {
    return Pattern.compile(methods);
  }

  /** {@code argument} is the method's first, if that is an object. */
  Exit enter(Object self, @Nullable Object argument) {
    return switch (this) {
      case PREPARE, SEND_TEXT, POOL_LOOP -> Exit.NOTHING;
      case EXECUTE -> Statements.execute(self, TestTransaction::beforeStatement);
      case TEST_RUNNER -> TestRun.enterRunner();
      case JUPITER_TEST -> TestRun.enterTest((String) get(self, "getDisplayName"));
      case JUNIT4_TEST -> TestRun.enterTest((String) get(requireNonNull(argument), "getName"));
      case TEST_BODY, DYNAMIC_TEST -> TestRun.enterBody();
      case SERVLET_REQUEST, JETTY_REQUEST -> Servlets.enter(requireNonNull(argument));
      case SUBMIT_TO_POOL -> argument == null ? Exit.NOTHING : Tasks.submit(argument);
      case MAKE_TASK -> Tasks.submit(self);
      case RUN_TASK -> Tasks.enter(self);
      case START_TEST_TRANSACTION -> TestTransaction.start(self);
      case END_TEST_TRANSACTION -> TestTransaction.end();
      case BEGIN -> TestTransaction.begin(argument);
      case COMMIT, ROLLBACK -> TestTransaction.complete(requireNonNull(argument), this == COMMIT);
      case USE_SESSION -> TestTransaction.useSession();
    };
  }
}
