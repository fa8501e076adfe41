/**
 * The Java agent. It only labels SQL, and holds no analysis. It is on the boot class path, so it
 * reaches JDBC and frameworks by reflection alone.
 */
package dev.augur.agent;
