package dev.augur.proxy.http;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RouteNameTest {
  @ParameterizedTest
  @CsvSource({
    "/, /",
    "/orders/17/lines/3?token=secret, /orders/{id}/lines/{id}",
    "/api/v2/oauth2/lineItems/add-to_cart/, /api/v2/oauth2/lineItems/add-to_cart/",
    "/issues/12.json, /issues/{id}.json",
    "/wp-login.php;jsessionid=A1B2, /wp-login.php",
    "/u/0b5f6f0e-8a55-4c1e-9d1b-3f2f6f1c7a10, /u/{id}",
    "/reset/xKqPzWmRtYbN/deadbeefcafe, /reset/{id}/{id}",
    "/users/ann@example.org, /users/{id}",
    "/coupons/SAVE10, /coupons/{id}",
    "http://user:secret@host/cart, /cart",
    "/index.php?_wpnonce=1a&rest_route=%2Fwp/v2/posts/5&_method=DELETE, /index.php?rest_route=/wp/v2/posts/{id}&_method=DELETE",
    "/a?action=%zz, /a"
  })
  void keysAndTokensAreLeftOut(String target, String route) {
    assertThat(RouteName.of("POST", target)).isEqualTo("POST " + route);
  }
}
