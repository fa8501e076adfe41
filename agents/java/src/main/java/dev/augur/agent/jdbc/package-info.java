/**
 * Tells the recorder, through the application's own connections, what each statement belongs to.
 */
package dev.augur.agent.jdbc;
