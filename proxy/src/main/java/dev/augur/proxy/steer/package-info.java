/**
 * A proxy that leads an application's connections into scratch databases, and holds its statements
 * and their answers on demand. Uses the recorder's relay and decoder.
 */
@NullMarked
package dev.augur.proxy.steer;

import org.jspecify.annotations.NullMarked;
