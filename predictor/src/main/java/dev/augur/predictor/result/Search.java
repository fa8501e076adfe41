package dev.augur.predictor.result;

/**
 * What was searched, which is what a clean report vouches for.
 *
 * @param isolation the level's name on the command line, or the names of the recorded levels
 * @param units how many units the trace has
 * @param windows how many windows were searched to their end
 * @param proof whether the search covers the whole trace, rather than stopping at the two bounds
 * @param description the same, as sentences for a report
 */
public record Search(
    String isolation,
    int units,
    long windows,
    boolean proof,
    int unitsPerCycle,
    int instancesPerSite,
    String description,
    Account account) {}
