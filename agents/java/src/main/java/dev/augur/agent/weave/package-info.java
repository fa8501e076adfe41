/** Puts calls to the agent into classes as they load. Only this package changes bytecode. */
package dev.augur.agent.weave;
