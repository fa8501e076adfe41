/** Reflection and failure reports, for the rest of the agent. */
package dev.augur.agent.support;
