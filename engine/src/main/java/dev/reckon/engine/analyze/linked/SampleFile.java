package dev.reckon.engine.analyze.linked;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableSet;
import dev.reckon.stats.Attachment;
import dev.reckon.stats.linked.TableSample;
import dev.reckon.stats.linked.gather.Manifest;
import dev.reckon.stats.store.Decoder;
import dev.reckon.stats.store.Encoder;
import dev.reckon.stats.store.SectionFile;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Supplier;

/**
 * What a table's store holds of linked samples: a header, and unless the table has no sample, that and the manifest of
 * its group. The group's first table also holds the draws, which only a refresh reads.
 */
final class SampleFile {
    static final String NAME = "samples";
    static final String MANIFEST = "manifest";
    static final String DRAWS = "draws";

    private static final String HEADER = "header";

    private final SectionFile file;
    private final Header header;
    private final Supplier<Optional<Manifest>> manifest;
    private final Map<Attachment<?>, Optional<?>> decoded = new ConcurrentHashMap<>();

    /**
     * How a table was sampled.
     *
     * @param version the table's, then
     * @param peers the tables among which its domains were looked for
     */
    record Header(String version, int sampleRows, List<String> leftOut, Set<String> peers) {
        /** The sections of a file with this header. */
        Map<String, MemorySegment> with(Map<String, MemorySegment> contents) {
            Encoder out = new Encoder();
            out.text(version);
            out.unsigned(sampleRows);
            out.list(leftOut, out::text);
            out.list(peers, out::text);
            Map<String, MemorySegment> sections = new HashMap<>(contents);
            sections.put(HEADER, out.toSegment());
            return sections;
        }
    }

    /** @param peers decoded sets by their bytes. Tables that were analyzed together each list all the others. */
    SampleFile(SectionFile file, ConcurrentMap<ByteBuffer, Set<String>> peers) {
        this.file = file;
        Decoder in = new Decoder(file.section(HEADER).orElseThrow());
        header = new Header(
                in.text(),
                in.count(),
                in.list(in::text),
                peers.computeIfAbsent(in.rest().asByteBuffer(), _ -> ImmutableSet.copyOf(in.list(in::text))));
        manifest = Suppliers.memoize(() -> file.section(MANIFEST).map(Manifest::decode));
    }

    Header header() {
        return header;
    }

    Optional<Manifest> manifest() {
        return manifest.get();
    }

    /** Whether two tables were sampled together. */
    boolean sharesManifestWith(SampleFile other) {
        return file.section(MANIFEST)
                .flatMap(own -> other.file.section(MANIFEST).filter(theirs -> own.mismatch(theirs) < 0))
                .isPresent();
    }

    Optional<MemorySegment> draws() {
        return file.section(DRAWS);
    }

    TableSample sample() {
        return TableSample.decode(file.section(TableSample.SECTION).orElseThrow());
    }

    Map<String, MemorySegment> sections() {
        Map<String, MemorySegment> sections = new HashMap<>();
        file.sectionNames()
                .forEach(name -> sections.put(name, file.section(name).orElseThrow()));
        return sections;
    }

    @SuppressWarnings("unchecked") // each value was made by its key's decoder
    <T> Optional<T> attachment(Attachment<T> attachment) {
        return (Optional<T>) decoded.computeIfAbsent(
                attachment, _ -> file.section(attachment.name()).map(attachment.decoder()));
    }
}
