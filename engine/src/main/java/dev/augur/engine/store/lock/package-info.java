/** What a transaction has locked, as ranges of indexes. It may use the store's rows and B-tree. */
@NullMarked
package dev.augur.engine.store.lock;

import org.jspecify.annotations.NullMarked;
