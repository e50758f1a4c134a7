package dev.reckon.engine.rollup.store;

import dev.reckon.engine.rollup.level.Definition;
import dev.reckon.engine.rollup.spec.RollupSpec;
import dev.reckon.optimizer.interpret.range.ValueSet;
import java.util.List;
import java.util.Map;

/**
 * One state of a rollup. The names of the components of these records, and of those that they hold, are the stored
 * format: to change one takes a new {@link ManifestJson#VERSION}.
 *
 * @param spec what a refresh starts from
 * @param definition what the spec meant for the source's columns
 * @param sources the source's files, as the levels reflect them
 * @param levels pairwise with the definition's
 * @param retired parts that earlier states had, each with the second since 1970 at which it was replaced
 */
public record Manifest(
        RollupSpec spec,
        Definition definition,
        List<Source> sources,
        List<Contents> levels,
        Map<String, Long> retired) {
    /**
     * A file of the source.
     *
     * @param name its path within the catalog
     * @param version a digest of its fingerprint and of how it is read
     * @param times the buckets that it fed
     */
    public record Source(String name, String version, ValueSet times) {}

    /**
     * What is stored of a level.
     *
     * @param covered the buckets that were built, empty ones included
     * @param parts their rows
     */
    public record Contents(ValueSet covered, List<Part> parts) {
        public static final Contents NONE = new Contents(ValueSet.NONE, List.of());
    }
}
