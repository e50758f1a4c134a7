package dev.reckon.engine.rollup.build;

import dev.reckon.engine.backend.Backend;
import dev.reckon.engine.catalog.Fingerprints;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.engine.rollup.level.Definition;
import dev.reckon.engine.rollup.level.Level;
import dev.reckon.engine.rollup.level.TimeAxis;
import dev.reckon.engine.rollup.spec.RollupSpec;
import dev.reckon.engine.rollup.store.CheckedLevel;
import dev.reckon.engine.rollup.store.LevelTable;
import dev.reckon.engine.rollup.store.Manifest;
import dev.reckon.engine.rollup.store.Manifest.Contents;
import dev.reckon.engine.rollup.store.Part;
import dev.reckon.engine.rollup.store.RollupFolder;
import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.optimizer.rollup.TimeRanges;
import dev.reckon.optimizer.sketch.Handover;
import dev.reckon.stats.value.Value;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleConsumer;
import org.apache.calcite.plan.RelOptCluster;

/**
 * Brings a rollup in line with a snapshot of its source, a level at a time. The stale buckets are merged anew from the
 * level below. The parts that held them are replaced, and the other rows of those parts are copied.
 */
public final class Refresh {
    /** Bounds the conditions that a plan tests each row with. */
    public static final int RANGES_OF_A_PLAN = 64;

    /** A smaller part is copied into the next that is written, so that many small refreshes leave few files. */
    private static final long SMALL_PART_BYTES = 1 << 20;

    /** A generous guess at how much larger sketches are on the heap than the files that they are made from. */
    private static final long HEAP_PER_BYTE_READ = 12;

    /**
     * What a refresh did.
     *
     * @param manifest the state that it left
     * @param filesRead how many of the source's files it read rows from
     * @param buckets for each level, how many it built, rebuilt or emptied
     */
    public record Outcome(Manifest manifest, int filesRead, List<Long> buckets) {}

    private final RollupFolder.Writer folder;
    private final Definition definition;
    private final SourceTable source;
    private final Survey survey;
    private final PartWriter writer;
    private final boolean lacksSketches;
    private final Instant now = Instant.now();
    private final List<Contents> levels = new ArrayList<>();
    private final List<Long> buckets = new ArrayList<>();
    private final Set<String> filesRead = new HashSet<>();

    public Refresh(
            RollupFolder.Writer folder,
            Definition definition,
            SourceTable source,
            Backend backend,
            EmbeddedDuckDb duckDb) {
        this.folder = folder;
        this.definition = definition;
        this.source = source;
        this.survey = new Survey(backend, duckDb);
        this.writer = new PartWriter(backend, duckDb, folder, definition);
        this.lacksSketches = new Handover(backend.target()).lacksSketches();
    }

    /**
     * Does the work, and commits it whole or not at all.
     *
     * @param before the state that the folder is in, of which nothing is kept if it has another definition
     * @param progress takes the share that is done
     */
    public Outcome run(RollupSpec spec, Optional<Manifest> before, DoubleConsumer progress) throws IOException {
        Optional<Manifest> reusable =
                before.filter(manifest -> manifest.definition().equals(definition));
        int steps = definition.levels().size() + 1;
        progress.accept(0);
        SourceChanges changes = SourceChanges.of(
                source, survey, definition, reusable.map(Manifest::sources).orElse(List.of()), List.of());
        for (Level level : definition.levels()) {
            progress.accept((levels.size() + 1.0) / steps);
            Contents stored = reusable.map(manifest -> manifest.levels().get(levels.size()))
                    .orElse(Contents.NONE);
            levels.add(refresh(CheckedLevel.of(folder.path(), definition, level, stored), changes));
        }
        source.checkUnchanged(filesRead);
        Manifest manifest = folder.commit(
                new Manifest(spec, definition, changes.sources(), levels, Map.of()), before, Instant.now());
        progress.accept(1);
        return new Outcome(manifest, filesRead.size(), buckets);
    }

    private Contents refresh(CheckedLevel stored, SourceChanges changes) throws IOException {
        Level level = stored.level();
        ValueSet covered = dueBuckets(level).union(stored.covered());
        ValueSet changed = level.buckets().around(changes.stale());
        ValueSet outdated = ValueSet.union(
                        List.of(changed, stored.lost(), stored.covered().complement()))
                .intersect(covered);
        ValueSet due =
                outdated.intersect(level.buckets().around(changes.times()).union(changed));
        buckets.add(level.buckets().count(due));
        if (due.isEmpty()) {
            return new Contents(covered, stored.sound());
        }
        ValueSet work = TimeRanges.fewer(outdated, RANGES_OF_A_PLAN);
        List<Part> replaced = stored.sound().stream()
                .filter(part -> part.times().intersects(work) || part.bytes() < SMALL_PART_BYTES)
                .toList();
        List<Part> parts = new ArrayList<>(stored.sound());
        parts.removeAll(replaced);
        for (ValueSet slice : level.buckets().cut(due, slices(level, work, replaced, changes))) {
            RelOptCluster cluster = Plan.newCluster();
            List<Plan> plans = new ArrayList<>();
            merged(cluster, level, slice.intersect(work), changes).ifPresent(plans::add);
            rowsOf(cluster, level, replaced, slice.minus(work)).ifPresent(plans::add);
            if (!plans.isEmpty()) {
                parts.addAll(writer.write(Plan.unionOf(plans), level));
            }
        }
        tableOf(level, parts).files().forEach(Fingerprints::awaitSettled);
        parts.sort(Comparator.comparingLong(Part::start));
        return new Contents(covered, parts);
    }

    /** Sketches are built on the heap, so a large input is taken a stretch of time at a time. */
    private long slices(Level level, ValueSet work, List<Part> replaced, SourceChanges changes) {
        if (!level.holdsSketches()) {
            return 1;
        }
        long input = level.base() == Level.NONE
                ? changes.filesAt(work).stream().mapToLong(source::bytes).sum()
                : partsAt(levels.get(level.base()).parts(), work).stream()
                        .mapToLong(Part::bytes)
                        .sum();
        long copied = replaced.stream().mapToLong(Part::bytes).sum();
        return 1 + (input + copied) * HEAP_PER_BYTE_READ / Runtime.getRuntime().maxMemory();
    }

    /** The buckets that are older than the buffer, and that the level below has all of. */
    private ValueSet dueBuckets(Level level) {
        TimeAxis time = definition.time();
        ValueSet held = level.base() == Level.NONE
                ? ValueSet.ALL
                : levels.get(level.base()).covered();
        if (time != null && level.buffer() != null) {
            held = held.intersect(ValueSet.below(Value.of(time.tickAt(now.minus(level.buffer()))))
                    .withNull(true));
        }
        return level.buckets().within(held);
    }

    private Optional<Plan> merged(RelOptCluster cluster, Level level, ValueSet work, SourceChanges changes) {
        TimeAxis time = definition.time();
        if (level.base() != Level.NONE) {
            Level base = definition.levels().get(level.base());
            return rowsOf(cluster, base, levels.get(level.base()).parts(), work)
                    .map(rows -> new Merge(level, time, base, rows, lacksSketches).plan());
        }
        List<String> files = changes.filesAt(work);
        filesRead.addAll(files);
        if (files.isEmpty()) {
            return Optional.empty();
        }
        Plan rows = source.scan(cluster, files).within(time, work);
        return Optional.of(new Merge(level, time, null, rows, lacksSketches).plan());
    }

    private Optional<Plan> rowsOf(RelOptCluster cluster, Level level, List<Part> parts, ValueSet times) {
        LevelTable table = tableOf(level, partsAt(parts, times));
        return table.files().isEmpty()
                ? Optional.empty()
                : Optional.of(Plan.scan(cluster, table).within(definition.time(), times));
    }

    private static List<Part> partsAt(List<Part> parts, ValueSet times) {
        return parts.stream().filter(part -> part.times().intersects(times)).toList();
    }

    private LevelTable tableOf(Level level, List<Part> parts) {
        return new LevelTable(folder.path(), definition, level, parts);
    }
}
