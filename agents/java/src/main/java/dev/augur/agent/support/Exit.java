package dev.augur.agent.support;

/** What the agent does when a method that it watches ends. */
public interface Exit {
  Exit NOTHING = threw -> {};

  void run(boolean threw);
}
