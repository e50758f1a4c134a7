package dev.reckon.stats.linked.gather;

import dev.reckon.stats.TableName;
import dev.reckon.stats.linked.Link;
import dev.reckon.stats.linked.domain.KeyColumns;
import java.util.Collection;
import java.util.Optional;
import java.util.concurrent.Executor;

/**
 * Draws the linked samples of a group of tables, in three passes: a census of the keys that refer to others, a draw of
 * whole rows, and an exact count of the keys that were kept or drawn.
 */
public final class Sampler {
    /** A table that has grown or shrunk by more than this factor is no longer the one that its design was made for. */
    private static final double MOST_DRIFT = 2;

    /** Nor is one in which a key that was light now has this share of the rows. */
    private static final double HEAVY_SHARE = 0.02;

    private static final int HEAVY_ROWS = 100;

    private final Manifest manifest;
    private final Sources sources;

    /** Samples the tables of a manifest, which are among the sources, side by side on an executor. */
    public Sampler(Manifest manifest, Collection<SampleSource> sources, Executor executor) {
        this.manifest = manifest;
        this.sources = new Sources(manifest, sources, executor);
    }

    /** Reads everything. */
    public SampleGroup gather() {
        Designer designer = new Designer(manifest, sources);
        var plans = sources.forEach(
                source -> TablePlan.whole(designer.design(source.name()), manifest.table(source.name())));
        return new Gathering(manifest, sources, plans, designer::weights, Optional.empty()).run();
    }

    /**
     * Keeps the keys of earlier samples, and reads only the new partitions; or the whole of a table in which one was
     * changed or removed. It starts over if those keys no longer suit the data.
     */
    public SampleGroup refresh(SampleGroup earlier) {
        if (!manifest.hasShapeOf(earlier.manifest())
                || manifest.tables().keySet().stream().anyMatch(table -> hasDrifted(table, earlier))) {
            return gather();
        }
        var plans = sources.forEach(source -> TablePlan.since(
                earlier.member(source.name()), earlier.manifest().table(source.name()), manifest.table(source.name())));
        SampleGroup refreshed = new Gathering(
                        manifest, sources, plans, domain -> earlier.keys(domain).weights(), Optional.of(earlier))
                .run();
        boolean missesHeavyKey = manifest.domains().stream()
                .flatMap(domain -> domain.members().stream())
                .anyMatch(key -> missesHeavyKey(refreshed, key));
        return missesHeavyKey ? gather() : refreshed;
    }

    private boolean hasDrifted(TableName table, SampleGroup earlier) {
        double before = earlier.member(table).design().rows();
        double now = Math.max(1, sources.get(table).estimates().rows());
        return Math.max(before, now) > MOST_DRIFT * Math.min(before, now);
    }

    private static boolean missesHeavyKey(SampleGroup group, KeyColumns key) {
        SampleGroup.Member member = group.member(key.table());
        Link link = member.link(key);
        double heavy = Math.max(HEAVY_ROWS, HEAVY_SHARE * member.sample().tableRows());
        for (int number = 0; number < link.counts().length; number++) {
            boolean certain = number < link.keptChances().length && link.keptChances()[number] == 1;
            if (!certain && link.counts()[number] > heavy) {
                return true;
            }
        }
        return false;
    }
}
