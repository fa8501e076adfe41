package dev.augur.confirm.race;

/**
 * Something that the application does when asked, such as serving a request. It is performed many
 * times, each on a thread of its own, and twice at once when it races itself.
 */
public interface Action {
  /** What reports call it. It holds no secret. */
  String name();

  /**
   * Returns when the application has answered.
   *
   * @throws InputException if the application cannot be reached, which ends the whole run
   */
  Status perform();
}
