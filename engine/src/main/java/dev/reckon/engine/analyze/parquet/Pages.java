package dev.reckon.engine.analyze.parquet;

import com.google.common.io.ByteStreams;
import com.google.common.io.CountingInputStream;
import io.airlift.compress.v3.Decompressor;
import io.airlift.compress.v3.snappy.SnappyDecompressor;
import io.airlift.compress.v3.zstd.ZstdDecompressor;
import it.unimi.dsi.fastutil.bytes.ByteArrays;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.Set;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;

/** Reads a chunk's pages one after another, and decompresses each into the same buffer. */
final class Pages {
    static final Set<CompressionCodec> CODECS =
            Set.of(CompressionCodec.UNCOMPRESSED, CompressionCodec.SNAPPY, CompressionCodec.ZSTD);
    /** Decoders may read a whole long at a page's last byte. */
    private static final int PADDING = Long.BYTES;

    private static final int LARGEST_PAGE = 1 << 25;

    private final FileChannel file;
    private long offset;
    private CompressionCodec codec = CompressionCodec.UNCOMPRESSED;
    private byte[] compressed = {};
    private byte[] bytes = {};

    /** Others on the same thread may use the channel between calls. */
    Pages(FileChannel file) {
        this.file = file;
    }

    void seek(StringChunk chunk) {
        offset = chunk.offset();
        codec = chunk.codec();
    }

    /** Moves to the next page. */
    PageHeader next() throws IOException {
        CountingInputStream in =
                new CountingInputStream(new BufferedInputStream(Channels.newInputStream(file.position(offset))));
        PageHeader header = Util.readPageHeader(in);
        int size = header.getUncompressed_page_size();
        int storedSize = header.getCompressed_page_size();
        if (Math.min(size, storedSize) < 0 || Math.max(size, storedSize) > LARGEST_PAGE) {
            throw new IOException("a page of " + size + " bytes");
        }
        offset += in.getCount() + storedSize;
        bytes = ByteArrays.grow(bytes, size + PADDING, 0);
        int plain = plainBytes(header);
        ByteStreams.readFully(in, bytes, 0, plain);
        if (plain < size) {
            compressed = ByteArrays.grow(compressed, storedSize - plain, 0);
            ByteStreams.readFully(in, compressed, 0, storedSize - plain);
            Decompressor decompressor =
                    codec == CompressionCodec.SNAPPY ? SnappyDecompressor.create() : ZstdDecompressor.create();
            if (decompressor.decompress(compressed, 0, storedSize - plain, bytes, plain, size - plain)
                    != size - plain) {
                throw new IOException("a page is shorter than its header says");
            }
        }
        return header;
    }

    /** The current page, from index 0. The caller may write over it. */
    byte[] bytes() {
        return bytes;
    }

    /** How many of a page's first bytes are not compressed. In version 2, its levels never are. */
    private int plainBytes(PageHeader header) {
        DataPageHeaderV2 second = header.getData_page_header_v2();
        if (codec == CompressionCodec.UNCOMPRESSED || (second != null && !second.isIs_compressed())) {
            return header.getUncompressed_page_size();
        }
        return second == null
                ? 0
                : second.getRepetition_levels_byte_length() + second.getDefinition_levels_byte_length();
    }
}
