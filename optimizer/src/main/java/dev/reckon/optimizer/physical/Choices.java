package dev.reckon.optimizer.physical;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/**
 * The physical plans of one node that are worth keeping: the cheapest, and those whose properties may pay off later.
 *
 * @param node the node as it came into the pass, which has the estimates
 * @param candidates cheapest first
 */
record Choices(RelNode node, EqualColumns equal, List<Candidate> candidates) {
    /** A join weighs each pair of its inputs' candidates, so their number must stay small. */
    private static final int MAX_CANDIDATES = 6;

    Choices {
        List<Candidate> kept = new ArrayList<>();
        for (Candidate candidate : candidates.stream()
                .sorted(Comparator.comparingDouble(Candidate::cost))
                .toList()) {
            if (kept.size() < MAX_CANDIDATES
                    && kept.stream().noneMatch(cheaper -> cheaper.properties().covers(candidate.properties()))) {
                kept.add(candidate);
            }
        }
        candidates = kept;
    }
}
