package dev.reckon.engine.analyze.parquet;

import com.google.common.io.ByteStreams;
import io.airlift.compress.v3.Decompressor;
import io.airlift.compress.v3.snappy.SnappyDecompressor;
import io.airlift.compress.v3.zstd.ZstdDecompressor;
import it.unimi.dsi.fastutil.bytes.ByteArrays;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Set;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;

/** Reads a file's pages one after another, and decompresses each into the same buffer. */
final class Pages implements Closeable {
    static final Set<CompressionCodec> CODECS =
            Set.of(CompressionCodec.UNCOMPRESSED, CompressionCodec.SNAPPY, CompressionCodec.ZSTD);
    /** Decoders may read a whole long at a page's last byte. */
    private static final int PADDING = Long.BYTES;

    private final FileInputStream file;
    private final int largestPage;
    private InputStream in;
    private CompressionCodec codec = CompressionCodec.UNCOMPRESSED;
    private byte[] compressed = {};
    private byte[] bytes = {};

    Pages(Path path, int largestPage) throws IOException {
        this.file = new FileInputStream(path.toFile());
        this.in = file;
        this.largestPage = largestPage;
    }

    void seek(StringChunk chunk) throws IOException {
        file.getChannel().position(chunk.offset());
        in = new BufferedInputStream(file);
        codec = chunk.codec();
    }

    /** Moves to the next page. */
    PageHeader next() throws IOException {
        PageHeader header = Util.readPageHeader(in);
        int size = header.getUncompressed_page_size();
        if (Math.max(size, header.getCompressed_page_size()) > largestPage) {
            throw new IOException("a page of " + size + " bytes");
        }
        bytes = ByteArrays.grow(bytes, size + PADDING, 0);
        int plain = plainBytes(header);
        ByteStreams.readFully(in, bytes, 0, plain);
        if (plain < size) {
            int length = header.getCompressed_page_size() - plain;
            compressed = ByteArrays.grow(compressed, length, 0);
            ByteStreams.readFully(in, compressed, 0, length);
            Decompressor decompressor =
                    codec == CompressionCodec.SNAPPY ? SnappyDecompressor.create() : ZstdDecompressor.create();
            if (decompressor.decompress(compressed, 0, length, bytes, plain, size - plain) != size - plain) {
                throw new IOException("a page is shorter than its header says");
            }
        } else {
            in.skipNBytes((long) header.getCompressed_page_size() - plain);
        }
        return header;
    }

    /** The current page, from index 0. The caller may write over it. */
    byte[] bytes() {
        return bytes;
    }

    @Override
    public void close() throws IOException {
        file.close();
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
