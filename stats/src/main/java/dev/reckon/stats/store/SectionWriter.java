package dev.reckon.stats.store;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.reckon.stats.store.SectionFile.Extent;
import java.io.Closeable;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.zip.CRC32C;

/**
 * Writes a {@link SectionFile} as a draft, which takes the old file's place in one step. Until then, and if it is
 * closed first, readers see the old file. Nothing is forced to disk: a file torn by a power cut fails its checksum.
 */
public final class SectionWriter implements Closeable {
    private final Draft draft;
    private final Path target;
    private final FileChannel channel;
    private final CRC32C checksum = new CRC32C();
    private final Map<String, Extent> directory = new LinkedHashMap<>();
    private long size;

    SectionWriter(Draft draft, Path target) throws IOException {
        this.draft = draft;
        this.target = target;
        FileChannel opened = null;
        try {
            this.channel = opened =
                    FileChannel.open(draft.path(), Set.of(CREATE_NEW, WRITE), Store.permissions(target, "rw-------"));
            append(ByteBuffer.allocate(SectionFile.HEADER_BYTES)
                    .putInt(SectionFile.MAGIC)
                    .putInt(SectionFile.VERSION)
                    .flip());
        } catch (IOException e) {
            try (draft;
                    FileChannel _ = opened) {
                throw e;
            }
        }
    }

    public void add(String name, MemorySegment section) throws IOException {
        checkArgument(directory.put(name, new Extent(size, section.byteSize())) == null, "two sections named %s", name);
        append(section.asByteBuffer());
    }

    /** Puts the file in place, and returns it as it was written, whatever another process puts there next. */
    public SectionFile commit() throws IOException {
        long directoryOffset = size;
        Encoder out = new Encoder();
        out.list(directory.entrySet(), entry -> {
            out.text(entry.getKey());
            out.unsigned(entry.getValue().offset());
            out.unsigned(entry.getValue().length());
        });
        append(ByteBuffer.wrap(out.toByteArray()));
        append(ByteBuffer.allocate(Long.BYTES).putLong(0, directoryOffset));
        append(ByteBuffer.allocate(Integer.BYTES).putInt(0, (int) checksum.getValue()));
        channel.close();
        SectionFile written = SectionFile.open(ByteSource.map(draft.path()));
        draft.moveTo(target);
        return written;
    }

    @Override
    public void close() throws IOException {
        try (draft) {
            channel.close();
        }
    }

    private void append(ByteBuffer bytes) throws IOException {
        size += bytes.remaining();
        checksum.update(bytes.duplicate());
        while (bytes.hasRemaining()) {
            channel.write(bytes);
        }
    }
}
