package dev.augur.proxy.decode;

import dev.augur.proxy.session.Globals;
import dev.augur.proxy.wire.Collations;
import dev.augur.proxy.wire.DecodingBudget;

/** What the decoders of all connections share. They all run on one thread. */
public record Shared(
    Globals globals, Collations collations, DecodingBudget budget, EventSink sink) {}
