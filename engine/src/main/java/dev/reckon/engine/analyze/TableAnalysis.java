package dev.reckon.engine.analyze;

import com.google.common.collect.Lists;
import dev.reckon.engine.analyze.MergeTree.Node;
import dev.reckon.engine.analyze.read.Fields;
import dev.reckon.engine.analyze.read.Workers;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.stats.store.SectionFile;
import dev.reckon.stats.store.SectionWriter;
import dev.reckon.stats.store.Store;
import dev.reckon.stats.summary.Summary;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Brings one table's summaries up to date. A scanner reads the new and changed sources and does the merging that a
 * {@link MergeTree} calls for, while the calling thread writes the results in a fixed order. Summaries are always merged
 * from their stored form, so that a refresh gives what a fresh start would.
 */
final class TableAnalysis {
    /** Past this many sources, their summaries go to {@link Volumes}. */
    private static final int MOST_IN_ONE_FILE = 1024;

    private static final int VOLUME_LEVEL = 2;
    private static final long MOST_BYTES_WAITING = 1 << 25;

    private final CatalogTable table;
    private final List<Source> sources;
    private final Optional<SummaryFile> previous;
    private final Scanner scanner;
    private final List<Shelf> shelves;
    private final Set<Source> outdated = new LinkedHashSet<>();
    private final Map<String, String> versionsRead = new LinkedHashMap<>();
    private Scanner.@Nullable Summaries reading;

    /** The sources that are stored together, and the volume that already holds just them, if there is one. */
    private record Shelf(List<Source> sources, Optional<SummaryFile.Volume> kept) {}

    /** Summaries to merge, unless their union is stored. */
    private record Group(String version, List<Node> parts) {
        boolean isItsOnlyPart() {
            return version.equals(parts.getFirst().version());
        }

        static Group of(List<Node> parts) {
            return new Group(Versions.ofAll(Lists.transform(parts, Node::version)), parts);
        }
    }

    TableAnalysis(CatalogTable table, List<Source> sources, Optional<SummaryFile> previous, Scanner scanner) {
        this.table = table;
        this.sources = sources;
        this.previous = previous;
        this.scanner = scanner;
        this.shelves = needsVolumes()
                ? MergeTree.groups(sources, Source::name, VOLUME_LEVEL).stream()
                        .map(shelf ->
                                new Shelf(shelf, previous.flatMap(file -> file.volume(Versions.ofSources(shelf)))))
                        .toList()
                : List.of(new Shelf(sources, Optional.empty()));
        shelves.stream()
                .filter(shelf -> shelf.kept.isEmpty())
                .flatMap(shelf -> shelf.sources.stream())
                .filter(source -> stored(source.version()).isEmpty())
                .forEachOrdered(outdated::add);
    }

    CatalogTable table() {
        return table;
    }

    Set<Source> outdated() {
        return outdated;
    }

    /** Queues the reading, and returns without waiting for it. */
    void start(Workers workers) {
        reading = outdated.isEmpty() ? null : scanner.summarize(table, List.copyOf(outdated), workers);
    }

    /** Drops the reading that has not begun. */
    void cancel() {
        if (reading != null) {
            reading.cancel();
        }
    }

    /** Waits for the reading, telling of its bytes, and replaces what is stored. */
    SummaryFile finish(Store store, Volumes volumes, LongConsumer bytesRead) throws IOException {
        try (SectionWriter writer = store.writer(SummaryFile.NAME)) {
            List<SummaryFile.Volume> written = new ArrayList<>();
            List<Node> level = needsVolumes()
                    ? mergeVolumes(shelve(volumes, written, bytesRead), writer)
                    : summarize(sources, writer, bytesRead, _ -> {});
            for (int height = VOLUME_LEVEL + 1; !MergeTree.isLastLevel(level); height++) {
                level = merge(
                        MergeTree.groups(level, Node::last, height).stream()
                                .map(Group::of)
                                .toList(),
                        writer);
            }
            String version = Versions.ofAll(List.copyOf(versionsRead.values()));
            merge(List.of(new Group(version, level)), writer);
            writer.add(
                    SummaryFile.MANIFEST, new SummaryFile.Manifest(Fields.of(table), version, versionsRead).encode());
            if (needsVolumes()) {
                writer.add(SummaryFile.VOLUMES, SummaryFile.Volume.encode(written));
            }
            SectionFile file = writer.commit();
            volumes.retain(Lists.transform(written, SummaryFile.Volume::version));
            return new SummaryFile(file, volumes);
        }
    }

    private boolean needsVolumes() {
        return sources.size() > MOST_IN_ONE_FILE;
    }

    /** Writes the volumes that are missing, lists all, and returns what to merge for each. */
    private List<Group> shelve(Volumes volumes, List<SummaryFile.Volume> all, LongConsumer bytesRead)
            throws IOException {
        List<Group> groups = new ArrayList<>();
        for (Shelf shelf : shelves) {
            String version = Versions.ofSources(shelf.sources);
            if (shelf.kept.isPresent()) {
                shelf.sources.forEach(source -> versionsRead.put(source.name(), source.version()));
                all.add(shelf.kept.get());
                groups.add(Group.of(List.of(new Node(
                        version, shelf.sources.getLast().name(), stored(version).orElseThrow()))));
                continue;
            }
            try (SectionWriter writer = volumes.writer(version)) {
                List<byte[]> tallies = new ArrayList<>();
                List<Node> merged = summarize(
                        shelf.sources,
                        writer,
                        bytesRead,
                        summary -> tallies.add(
                                summary.encodeTallies(summary.fields().size())));
                SectionFile volume = writer.commit();
                all.add(SummaryFile.Volume.of(version, tallies));
                groups.add(new Group(
                        Versions.ofAll(Lists.transform(shelf.sources, this::versionRead)),
                        merged.stream().map(node -> mapped(node, volume)).toList()));
            }
        }
        return groups;
    }

    /** Writes the summaries of some sources and of their groups, and returns the latter. */
    private List<Node> summarize(
            List<Source> chosen, SectionWriter writer, LongConsumer bytesRead, Consumer<Summary> seen)
            throws IOException {
        List<Node> merged = new ArrayList<>();
        List<Group> waiting = new ArrayList<>();
        long bytesWaiting = 0;
        for (List<Source> group : MergeTree.groups(chosen, Source::name, 1)) {
            List<Node> leaves = new ArrayList<>();
            for (Source source : group) {
                Node leaf = outdated.contains(source)
                        ? read(source, bytesRead)
                        : new Node(
                                source.version(),
                                source.name(),
                                stored(source.version()).orElseThrow());
                versionsRead.put(source.name(), leaf.version());
                writer.add(leaf.version(), leaf.summary().encode());
                seen.accept(leaf.summary());
                bytesWaiting += leaf.summary().encode().byteSize();
                leaves.add(leaf);
            }
            waiting.add(Group.of(leaves));
            if (bytesWaiting > MOST_BYTES_WAITING) {
                merged.addAll(merge(waiting, writer));
                waiting.clear();
                bytesWaiting = 0;
            }
        }
        merged.addAll(merge(waiting, writer));
        return merged;
    }

    /** The union of every volume is in the main file, so that none need be opened to merge them. */
    private List<Node> mergeVolumes(List<Group> volumes, SectionWriter writer) throws IOException {
        List<Node> unions = unions(volumes);
        for (Node union : unions) {
            writer.add(union.version(), union.summary().encode());
        }
        return unions;
    }

    private String versionRead(Source source) {
        return Objects.requireNonNull(versionsRead.get(source.name()));
    }

    private Node read(Source source, LongConsumer bytesRead) {
        Scanner.Summarized read = Objects.requireNonNull(reading).next(bytesRead);
        // Under a version that no file ever has, the summary serves for estimates and proves nothing.
        String version = read.unchanged() ? source.version() : Versions.changedWhileRead(source.version());
        return new Node(version, source.name(), read.summary().asStored());
    }

    /** The union of each group, which is also written if it is new. */
    private List<Node> merge(List<Group> groups, SectionWriter writer) throws IOException {
        List<Node> unions = unions(groups);
        for (int i = 0; i < groups.size(); i++) {
            if (!groups.get(i).isItsOnlyPart()) {
                writer.add(unions.get(i).version(), unions.get(i).summary().encode());
            }
        }
        return unions;
    }

    private List<Node> unions(List<Group> groups) {
        List<Optional<Summary>> known = groups.stream().map(this::known).toList();
        Iterator<Summary> united = scanner.unite(IntStream.range(0, groups.size())
                        .filter(i -> known.get(i).isEmpty())
                        .mapToObj(i -> Lists.transform(groups.get(i).parts, Node::summary))
                        .toList())
                .iterator();
        List<Node> merged = new ArrayList<>();
        for (Group group : groups) {
            Summary union = known.get(merged.size()).orElseGet(united::next);

            merged.add(new Node(group.version, group.parts.getLast().last(), union));
        }
        return merged;
    }

    private Optional<Summary> known(Group group) {
        Node first = group.parts.getFirst();
        if (group.parts.size() == 1) {
            return Optional.of(first.summary());
        }
        return previous.flatMap(file -> file.summary(group.version, first.version()));
    }

    /** The same, off the heap. */
    private static Node mapped(Node node, SectionFile volume) {
        return new Node(
                node.version(),
                node.last(),
                Summary.wrap(
                        node.summary().fields(), volume.section(node.version()).orElseThrow()));
    }

    private Optional<Summary> stored(String version) {
        return previous.flatMap(file -> file.summary(version));
    }
}
