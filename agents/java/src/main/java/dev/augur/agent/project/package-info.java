/** Tells the user's classes from libraries, and finds their source files and lines. */
package dev.augur.agent.project;
