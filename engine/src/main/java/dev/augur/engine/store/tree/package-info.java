/** Persistent collections: a B-tree and a small map. They use nothing else of Augur. */
@NullMarked
package dev.augur.engine.store.tree;

import org.jspecify.annotations.NullMarked;
