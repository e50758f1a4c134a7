package dev.reckon.stats.store;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import com.google.common.collect.ImmutableMap;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.zip.CRC32C;

/**
 * A checked file of named sections, which any thread may read. It holds a header (magic number and version), the
 * sections, their directory, and a footer (the directory's offset, and a CRC-32C of all that comes before).
 */
public final class SectionFile {
    static final int MAGIC = 0x524B5354; // "RKST"
    /** Covers the encoding of every section, and the hashes behind sketches and samples. */
    static final int VERSION = 1;

    static final int HEADER_BYTES = 2 * Integer.BYTES;
    private static final int FOOTER_BYTES = Long.BYTES + Integer.BYTES;
    private static final int CHECKSUM_BLOCK_BYTES = 1 << 20;

    private final ByteSource source;
    private final Map<String, Extent> directory;

    record Extent(long offset, long length) {}

    private SectionFile(ByteSource source, Map<String, Extent> directory) {
        this.source = source;
        this.directory = directory;
    }

    /** Checks every byte, so that no damage can surface later, as a wrong figure. */
    public static SectionFile open(ByteSource source) throws DamagedStoreException {
        checkHeader(source);
        long footerOffset = source.size() - FOOTER_BYTES;
        ByteBuffer footer = source.read(footerOffset, FOOTER_BYTES).asByteBuffer();
        long directoryOffset = footer.getLong();
        if (footer.getInt() != checksum(source, footerOffset + Long.BYTES)) {
            throw new DamagedStoreException("its checksum does not match");
        }
        Decoder in = new Decoder(source.read(directoryOffset, footerOffset - directoryOffset));
        return new SectionFile(
                source,
                ImmutableMap.copyOf(in.list(() -> Map.entry(in.text(), new Extent(in.unsigned(), in.unsigned())))));
    }

    /** In the order in which they were written. */
    public Set<String> sectionNames() {
        return directory.keySet();
    }

    /** A section's bytes, which stay valid: in place if the source allows, and otherwise a copy. */
    public Optional<MemorySegment> section(String name) {
        return Optional.ofNullable(directory.get(name)).map(this::read);
    }

    private MemorySegment read(Extent extent) {
        if (source.viewsStayValid()) {
            return source.read(extent.offset(), extent.length());
        }
        synchronized (source) {
            return MemorySegment.ofArray(
                    source.read(extent.offset(), extent.length()).toArray(JAVA_BYTE));
        }
    }

    private static void checkHeader(ByteSource source) throws DamagedStoreException {
        if (source.size() < HEADER_BYTES + FOOTER_BYTES) {
            throw new DamagedStoreException("it is cut short");
        }
        ByteBuffer header = source.read(0, HEADER_BYTES).asByteBuffer();
        if (header.getInt() != MAGIC) {
            throw new DamagedStoreException("it is not a statistics file");
        }
        int version = header.getInt();
        if (version != VERSION) {
            throw new DamagedStoreException("it has format version " + version + ", not " + VERSION);
        }
    }

    private static int checksum(ByteSource source, long length) {
        CRC32C checksum = new CRC32C();
        for (long offset = 0; offset < length; offset += CHECKSUM_BLOCK_BYTES) {
            checksum.update(source.read(offset, Math.min(CHECKSUM_BLOCK_BYTES, length - offset))
                    .asByteBuffer());
        }
        return (int) checksum.getValue();
    }
}
