/** Makes a test that Spring runs in one transaction show what production would send. */
package dev.augur.agent.spring;
