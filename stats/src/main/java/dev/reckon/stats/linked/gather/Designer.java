package dev.reckon.stats.linked.gather;

import dev.reckon.stats.TableEstimates;
import dev.reckon.stats.TableName;
import dev.reckon.stats.linked.domain.KeyColumns;
import dev.reckon.stats.linked.domain.KeyDomain;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** Takes a census of a group's keys, weighs them, and shares out each table's rows among its draws. */
final class Designer {
    /** With this many sampled rows for each of its keys, a domain needs little help from a draw of its own. */
    private static final int AMPLE_ROWS = 8;

    /** The least share of a sample that is drawn uniformly, which bounds what any row stands for. */
    private static final double UNIFORM_SHARE = 0.15;

    /** A parent's row serves the joins with all of its children. */
    private static final double PARENT_CLAIM = 2;

    private final Manifest manifest;
    private final Sources sources;
    private final Function<TableName, Map<KeyColumns, Frequencies>> censuses;
    private final List<KeyWeights> weights;

    Designer(Manifest manifest, Sources sources) {
        this.manifest = manifest;
        this.sources = sources;
        censuses = sources.forEach(this::census);
        weights = manifest.domains().stream().map(this::weigh).toList();
    }

    private Map<KeyColumns, Frequencies> census(SampleSource source) {
        TableEstimates estimates = source.estimates();
        Map<KeyColumns, Frequencies> found = new HashMap<>();
        List<KeyColumns> keys = manifest.keysOf(source.name());
        keys.forEach(key -> found.put(key, Frequencies.unique(estimates.rows())));
        List<KeyColumns> referring =
                keys.stream().filter(key -> !manifest.isParent(key)).toList();
        if (!referring.isEmpty()) {
            List<String> columns = KeyReader.columnsOf(referring);
            KeyCensus census = source.read(
                    List.copyOf(manifest.table(source.name()).partitions().keySet()),
                    columns,
                    new KeyCensus.Of(referring, columns, estimates.rows()));
            for (int i = 0; i < referring.size(); i++) {
                KeyColumns key = referring.get(i);
                double domainKeys = manifest.domains().get(manifest.domainOf(key)).members().stream()
                        .mapToDouble(this::distinct)
                        .reduce(0, Math::max);
                found.put(key, census.frequencies(i, distinct(key), domainKeys));
            }
        }
        return found;
    }

    /** The values of a key, which are at most the combinations of its columns', and about its parent's at most. */
    private double distinct(KeyColumns key) {
        TableEstimates estimates = sources.get(key.table()).estimates();
        double combinations = key.columns().stream()
                .mapToDouble(
                        name -> estimates.column(name).orElseThrow().distinct().orElse(estimates.rows()))
                .reduce(1, (a, b) -> a * b);
        KeyDomain domain = manifest.domains().get(manifest.domainOf(key));
        TableName bound = domain.hasParent() && key.columns().size() > 1
                ? domain.members().getFirst().table()
                : key.table();
        return Math.min(combinations, sources.get(bound).estimates().rows());
    }

    private KeyWeights weigh(KeyDomain domain) {
        List<Frequencies> referring = domain.members().stream()
                .filter(member -> !domain.isParent(member))
                .map(this::frequencies)
                .toList();
        double keys = domain.members().stream()
                .mapToDouble(member -> frequencies(member).keys())
                .reduce(1, Math::max);
        // A domain that is nearly small enough is kept whole, which leaves nothing of it to chance.
        int kept = manifest.sampleRows() * (keys < 2 * manifest.sampleRows() ? 2 : 1);
        return KeyWeights.of(Lots.seed(domain.members().getFirst().toString()), referring, keys, kept);
    }

    private Frequencies frequencies(KeyColumns key) {
        return Objects.requireNonNull(censuses.apply(key.table()).get(key));
    }

    KeyWeights weights(int domain) {
        return weights.get(domain);
    }

    TableDesign design(TableName table) {
        List<KeyColumns> keys = manifest.keysOf(table);
        double claims = keys.stream().mapToDouble(this::claim).sum();
        double uniformShare = 1 - (1 - UNIFORM_SHARE) * Math.min(1, claims);
        double rowsPerClaim = (1 - uniformShare) * manifest.sampleRows() / claims;
        List<LinkDraw> links = keys.stream()
                .map(key -> LinkDraw.of(
                        key,
                        weights(manifest.domainOf(key)),
                        frequencies(key),
                        manifest.isParent(key),
                        claim(key) * rowsPerClaim))
                .toList();
        double rows = Math.max(1, sources.get(table).estimates().rows());
        List<String> columns = List.copyOf(manifest.table(table).columns().keySet());
        return new TableDesign(columns, rows, uniformShare * manifest.sampleRows() / rows, links);
    }

    /** A link's claim to the table's rows, beside those of its other links. */
    private double claim(KeyColumns key) {
        double keys = weights(manifest.domainOf(key)).keys();
        double need = Math.min(1, keys * AMPLE_ROWS / manifest.sampleRows());
        return need * (manifest.isParent(key) ? PARENT_CLAIM : 1);
    }
}
