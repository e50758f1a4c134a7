package dev.reckon.stats.store;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** The bytes of a {@link SectionFile}, wherever and however they are kept. */
public interface ByteSource {
    long size();

    /** A view of some of the bytes. If views do not stay valid, it is never called by two threads at once. */
    MemorySegment read(long offset, long length);

    /**
     * Whether a view may be kept. If not, as when each read decompresses into one buffer, it is copied before the next
     * read.
     */
    boolean viewsStayValid();

    /** Maps a file. It stays mapped, even once it is replaced, until no view of it is reachable. */
    static ByteSource map(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            return of(channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), Arena.ofAuto()));
        }
    }

    /** Bytes that are already in memory, and will not change. */
    static ByteSource of(MemorySegment bytes) {
        return new ByteSource() {
            @Override
            public long size() {
                return bytes.byteSize();
            }

            @Override
            public MemorySegment read(long offset, long length) {
                return bytes.asSlice(offset, length);
            }

            @Override
            public boolean viewsStayValid() {
                return true;
            }
        };
    }
}
