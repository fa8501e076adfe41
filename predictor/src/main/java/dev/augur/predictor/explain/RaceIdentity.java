package dev.augur.predictor.explain;

import java.util.List;

/**
 * What a race is, in terms that depend neither on the data nor on lines and select lists.
 *
 * @param parts what its fingerprint is made of: the code that acts on the stale read, and the
 *     conflict. Whoever happens to make the read stale is no part of it, as no fix goes there
 * @param variant what sets it apart from other races with that fingerprint
 * @param topics what it is about; see {@link Cause}
 */
record RaceIdentity(List<String> parts, List<Object> variant, List<Topic> topics) {}
