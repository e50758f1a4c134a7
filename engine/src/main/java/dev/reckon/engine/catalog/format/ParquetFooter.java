package dev.reckon.engine.catalog.format;

import static java.nio.charset.StandardCharsets.US_ASCII;

import it.unimi.dsi.fastutil.io.FastBufferedInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;

/** Reads what a Parquet file says of itself, with no query. */
public final class ParquetFooter {
    private static final String MAGIC = "PAR1";
    private static final int TRAILER_BYTES = Integer.BYTES + MAGIC.length();

    private ParquetFooter() {}

    /** The whole footer. */
    public static FileMetaData of(Path file) throws IOException {
        return read(file, false);
    }

    /** The tree of the file's columns, in depth-first order. */
    static List<SchemaElement> schemaOf(Path file) throws IOException {
        return read(file, true).getSchema();
    }

    private static FileMetaData read(Path file, boolean skipRowGroups) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            long trailerOffset = channel.size() - TRAILER_BYTES;
            ByteBuffer trailer = ByteBuffer.allocate(TRAILER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
            channel.read(trailer, Math.max(0, trailerOffset));
            long footerOffset = trailerOffset - Integer.toUnsignedLong(trailer.getInt(0));
            if (footerOffset < 0
                    || !MAGIC.equals(new String(trailer.array(), Integer.BYTES, MAGIC.length(), US_ASCII))) {
                throw new IOException("no plain Parquet footer");
            }
            return Util.readFileMetaData(
                    new FastBufferedInputStream(Channels.newInputStream(channel.position(footerOffset))),
                    skipRowGroups);
        }
    }
}
