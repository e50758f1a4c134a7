package dev.reckon.engine.analyze;

import dev.reckon.engine.analyze.read.Fields;
import dev.reckon.engine.analyze.read.TableReader;
import dev.reckon.engine.analyze.read.Workers;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.stats.store.SectionWriter;
import dev.reckon.stats.store.Store;
import dev.reckon.stats.summary.Field;
import dev.reckon.stats.summary.Summary;
import dev.reckon.stats.vector.Hashes;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.Future;
import java.util.function.LongConsumer;
import java.util.function.Supplier;

/**
 * Brings one table's summaries up to date. Workers read the new and changed sources, while the calling thread merges
 * and writes their results in a fixed order. Sources are merged in groups, and then the groups, so that one new file
 * among many costs two small merges; and always from their stored form, so that this gives what a fresh start would.
 */
final class TableAnalysis {
    private static final int MEAN_GROUP_SIZE = 16;

    private final CatalogTable table;
    private final List<Field> fields;
    private final List<Source> sources;
    private final Optional<SummaryFile> previous;
    private final List<Source> outdated;
    private final Map<String, Queue<Future<Summary>>> piecesBySource = new HashMap<>();
    private final Map<String, String> versionsRead = new LinkedHashMap<>();

    private record Versioned(String version, Summary summary) {}

    TableAnalysis(CatalogTable table, List<Source> sources, Optional<SummaryFile> previous) {
        this.table = table;
        this.fields = Fields.of(table);
        this.sources = sources;
        this.previous = previous;
        this.outdated = sources.stream()
                .filter(source -> stored(source.version()).isEmpty())
                .toList();
    }

    CatalogTable table() {
        return table;
    }

    List<Source> outdated() {
        return outdated;
    }

    /** Queues the reading, and returns without waiting for it. */
    void start(TableReader reader, Workers workers) {
        for (Source source : outdated) {
            Queue<Future<Summary>> pieces = new ArrayDeque<>();
            piecesBySource.put(source.name(), pieces);
            source.pieces(reader).forEach(piece -> pieces.add(workers.submit(piece)));
        }
    }

    /** Drops the reading that has not begun. */
    void cancel() {
        piecesBySource.values().forEach(pieces -> pieces.forEach(piece -> piece.cancel(false)));
    }

    /** Waits for the reading, telling of the bytes of each piece, and replaces the stored file. */
    SummaryFile finish(Store store, LongConsumer bytesRead) throws IOException {
        try (SectionWriter writer = store.writer(SummaryFile.NAME)) {
            List<Versioned> groups = new ArrayList<>();
            List<Versioned> group = new ArrayList<>();
            for (Source source : sources) {
                Versioned summary = summarize(source, bytesRead);
                writer.add(summary.version(), summary.summary().encode());
                versionsRead.put(source.name(), summary.version());
                group.add(summary);
                if (endsGroup(source)) {
                    groups.add(merge(group, versionOf(group), writer));
                    group.clear();
                }
            }
            String version = Versions.ofAll(List.copyOf(versionsRead.values()));
            merge(groups, version, writer);
            writer.add(SummaryFile.MANIFEST, new SummaryFile.Manifest(fields, version, versionsRead).encode());
            return SummaryFile.of(writer.commit());
        }
    }

    /** The name decides, so that adding or removing a file leaves the other groups as they are. */
    private boolean endsGroup(Source source) {
        return source == sources.getLast() || Hashes.ofLong(source.name().hashCode()) % MEAN_GROUP_SIZE == 0;
    }

    private Versioned summarize(Source source, LongConsumer bytesRead) {
        Queue<Future<Summary>> pieces = piecesBySource.get(source.name());
        if (pieces == null) {
            return new Versioned(source.version(), stored(source.version()).orElseThrow());
        }
        long bytesPerPiece = source.bytes() / pieces.size();
        Supplier<Summary> nextPiece = () -> {
            Summary piece = Workers.await(Objects.requireNonNull(pieces.poll()));
            bytesRead.accept(bytesPerPiece);
            return piece;
        };
        Summary summary = nextPiece.get();
        while (!pieces.isEmpty()) {
            summary = summary.followedBy(nextPiece.get());
        }
        // Under a version that no file ever has, the summary serves for estimates and proves nothing.
        String version = source.isUnchanged() ? source.version() : "changed while read: " + source.version();
        return new Versioned(version, inStoredForm(summary));
    }

    private Versioned merge(List<Versioned> parts, String version, SectionWriter writer) throws IOException {
        if (parts.size() == 1) {
            return parts.getFirst();
        }
        Summary merged = stored(version)
                .orElseGet(() -> inStoredForm(
                        Summary.union(parts.stream().map(Versioned::summary).toList())));
        writer.add(version, merged.encode());
        return new Versioned(version, merged);
    }

    private static String versionOf(List<Versioned> group) {
        return Versions.ofAll(group.stream().map(Versioned::version).toList());
    }

    private Summary inStoredForm(Summary summary) {
        return Summary.wrap(fields, summary.encode());
    }

    private Optional<Summary> stored(String version) {
        return previous.flatMap(file -> file.summary(version));
    }
}
