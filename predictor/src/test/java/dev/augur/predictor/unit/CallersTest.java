package dev.augur.predictor.unit;

import static dev.augur.predictor.unit.Shop.READ;
import static dev.augur.predictor.unit.Shop.WRITE;
import static dev.augur.predictor.unit.Shop.shop;
import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.predictor.result.Caller;
import dev.augur.trace.Frame;
import java.util.List;
import org.junit.jupiter.api.Test;

class CallersTest {
  private static Caller sentWith(String comment) {
    return Callers.of(shop().session(READ + " " + comment).recording().step(1));
  }

  @Test
  void commentsNameTheRoute() {
    assertThat(sentWith("/*action='buy',controller='orders',route='%2Fbuy'*/").describe())
        .isEqualTo("orders#buy");
    assertThat(sentWith("/*framework='django',route='%%2Fbuy'*/").describe()).isEqualTo("/buy");
  }

  @Test
  void aFileAndALineMakeAFrame() {
    assertThat(sentWith("/*controller:orders,action:buy,line:/app/order.rb:12*/").describe())
        .isEqualTo("orders#buy (app/order.rb:12)");
    assertThat(sentWith("/*file='src/Spend.java',line='8'*/").frames())
        .containsExactly(new Frame("src/Spend.java", 8, ""));
    assertThat(sentWith("/*source_location='app%2Fjar.rb%3A3%3Ain%20%60save%27'*/"))
        .isEqualTo(new Caller(List.of(new Frame("app/jar.rb", 3, "save")), "save", null));
  }

  @Test
  void aCommentMayBeAMethodsName() {
    for (String method : List.of("Jar::save", "Wiki\\Jar::save", "Shop::Jar#save!", "a.Jar.save")) {
      assertThat(sentWith("/* " + method + " */").method()).isEqualTo(method);
    }
    assertThat(sentWith("/* User::load 127.0.0.1 */").method()).isEqualTo("User::load");
    for (String other : List.of("a note on the controller", "augur:test", "see a.b", "v1.2")) {
      assertThat(sentWith("/* " + other + " */")).isEqualTo(Caller.UNKNOWN);
    }
  }

  @Test
  void aStatementTakesItsUnitsRouteButNotAnothersPlace() {
    Unit unit =
        shop().transaction(READ + " /*route='buy',file='a.py:3'*/", WRITE).units().all().get(0);
    assertThat(unit.caller()).isEqualTo("buy (a.py:3)");
    assertThat(Callers.of(unit, unit.steps().get(2))).isEqualTo(Caller.UNKNOWN.withRoute("buy"));
  }
}
