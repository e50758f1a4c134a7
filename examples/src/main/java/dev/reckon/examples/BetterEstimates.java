package dev.reckon.examples;

import dev.reckon.optimizer.Optimizer;
import dev.reckon.optimizer.embed.ReckonMetadata;
import dev.reckon.optimizer.session.Session;
import dev.reckon.stats.StatisticsProvider;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.metadata.RelMetadataProvider;

/** The second depth: an engine keeps its planner, which now works from Reckon's estimates. */
final class BetterEstimates {
    private final RelMetadataProvider metadata;

    BetterEstimates(StatisticsProvider statistics) {
        metadata = ReckonMetadata.provider(
                Optimizer.builder().statistics(statistics).build(), Session.defaults());
    }

    void useFor(RelNode query) {
        query.getCluster().setMetadataProvider(metadata);
        query.getCluster().invalidateMetadataQuery();
    }
}
