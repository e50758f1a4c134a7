package dev.reckon.engine.analyze.parquet;

import static com.google.common.base.Preconditions.checkState;

import dev.reckon.stats.value.ValueType;
import dev.reckon.stats.vector.BytesVector;
import dev.reckon.stats.vector.ColumnVector;
import io.airlift.compress.v3.MalformedInputException;
import java.io.Closeable;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.jspecify.annotations.Nullable;

/**
 * Reads string columns of one file, a chunk at a time. DuckDB would expand each dictionary, check every byte and copy
 * it twice, which alone takes half as long as its own SUMMARIZE. This reads only what the common writers write, and
 * fails for anything else, damage included: the caller then leaves the rows to DuckDB.
 */
public final class StringReader implements Closeable {
    /** BIT_PACKED is listed for levels that a flat column does not have. */
    static final Set<Encoding> ENCODINGS = Set.of(
            Encoding.PLAIN, Encoding.PLAIN_DICTIONARY, Encoding.RLE_DICTIONARY, Encoding.RLE, Encoding.BIT_PACKED);

    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int BATCH_ROWS = 4096;
    private static final int LARGEST_PAGE = 1 << 25;

    private final Pages pages;
    private final long[] nulls = new long[ColumnVector.words(BATCH_ROWS)];
    private final int[] numbers = new int[BATCH_ROWS];
    private final int[] offsets = new int[BATCH_ROWS + 1];
    private @Nullable BytesVector dictionary;
    /** The part of the current page that is still to be read. */
    private int position;

    private int end;

    public StringReader(Path file) throws IOException {
        pages = new Pages(file, LARGEST_PAGE);
    }

    /** Gives a chunk's rows in order, as vectors whose arrays are reused. */
    public void read(StringChunk chunk, Consumer<ColumnVector> sink) throws IOException {
        try {
            pages.seek(chunk);
            dictionary = null;
            long rows = 0;
            while (rows < chunk.rows()) {
                rows += readPage(chunk.nullable(), sink);
            }
            checkState(rows == chunk.rows(), "more values than rows");
        } catch (MalformedInputException
                | IndexOutOfBoundsException
                | IllegalArgumentException
                | IllegalStateException e) {
            throw new IOException("an unreadable page", e);
        }
    }

    @Override
    public void close() throws IOException {
        pages.close();
    }

    /** Returns its number of rows. */
    private int readPage(boolean nullable, Consumer<ColumnVector> sink) throws IOException {
        PageHeader header = pages.next();
        position = 0;
        end = header.getUncompressed_page_size();
        if (header.isSetData_page_header()) {
            DataPageHeader page = header.getData_page_header();
            checkState(!nullable || page.getDefinition_level_encoding() == Encoding.RLE, "levels in an old encoding");
            return readRows(page.getNum_values(), nullable ? levels(nextLength()) : null, page.getEncoding(), sink);
        }
        if (header.isSetData_page_header_v2()) {
            DataPageHeaderV2 page = header.getData_page_header_v2();
            position = page.getRepetition_levels_byte_length();
            HybridDecoder levels = levels(page.getDefinition_levels_byte_length());
            return readRows(page.getNum_values(), nullable ? levels : null, page.getEncoding(), sink);
        }
        checkState(header.isSetDictionary_page_header(), "a page of type %s", header.getType());
        readDictionary(header.getDictionary_page_header().getNum_values());
        return 0;
    }

    /** They are copied, as plain values are moved over them. */
    private HybridDecoder levels(int length) {
        checkState(length >= 0 && length <= end - position, "levels pass the end of their page");
        position += length;
        return new HybridDecoder(
                Arrays.copyOfRange(pages.bytes(), position - length, position + Long.BYTES), 0, length, 1);
    }

    private void readDictionary(int entries) {
        checkState(entries >= 0 && entries <= end / Integer.BYTES, "a dictionary of %s entries", entries);
        BytesVector inPage = plain(entries, new int[entries + 1], new long[ColumnVector.words(entries)]);
        byte[] data = Arrays.copyOf(inPage.data(), inPage.offsets()[entries] + Long.BYTES);
        dictionary = new BytesVector(ValueType.STRING, entries, data, inPage.offsets(), null, inPage.nulls());
    }

    private int readRows(int rows, @Nullable HybridDecoder levels, Encoding encoding, Consumer<ColumnVector> sink) {
        checkState(rows >= 0, "a page of %s rows", rows);
        HybridDecoder codes = null;
        if (encoding != Encoding.PLAIN) {
            checkState(encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY, "%s", encoding);
            codes = new HybridDecoder(pages.bytes(), position + 1, end, position < end ? pages.bytes()[position] : 0);
        }
        for (int done = 0; done < rows; done += BATCH_ROWS) {
            int size = Math.min(BATCH_ROWS, rows - done);
            int values = readNulls(size, levels);
            sink.accept(codes == null || values == 0 ? plain(size, offsets, nulls) : coded(size, values, codes));
        }
        return rows;
    }

    /** Returns how many rows are not NULL. */
    private int readNulls(int size, @Nullable HybridDecoder levels) {
        Arrays.fill(nulls, 0);
        if (levels == null) {
            return size;
        }
        levels.read(numbers, size);
        int values = 0;
        for (int row = 0; row < size; row++) {
            values += numbers[row];
        }
        for (int row = 0; values < size && row < size; row++) {
            nulls[row >>> 6] |= (1L - numbers[row]) << row;
        }
        return values;
    }

    /** Each value follows its length. They are moved together, to the start of the page. */
    private BytesVector plain(int size, int[] rowOffsets, long[] rowNulls) {
        byte[] page = pages.bytes();
        int filled = 0;
        for (int row = 0; row < size; row++) {
            if (!ColumnVector.isSet(rowNulls, row)) {
                int length = nextLength();
                System.arraycopy(page, position, page, filled, length);
                position += length;
                filled += length;
            }
            rowOffsets[row + 1] = filled;
        }
        return new BytesVector(ValueType.STRING, size, page, rowOffsets, null, rowNulls);
    }

    private int nextLength() {
        int length = (int) INTS.get(pages.bytes(), position);
        position += Integer.BYTES;
        checkState(length >= 0 && length <= end - position, "a value passes the end of its page");
        return length;
    }

    /** Only the rows that are not NULL have codes in the page. */
    private BytesVector coded(int size, int values, HybridDecoder codes) {
        BytesVector entries = dictionary;
        if (entries == null) {
            throw new IllegalStateException("codes with no dictionary");
        }
        codes.read(numbers, values);
        for (int row = size - 1, value = values - 1; row > value; row--) {
            numbers[row] = ColumnVector.isSet(nulls, row) ? 0 : numbers[value--];
        }
        return new BytesVector(ValueType.STRING, size, entries.data(), entries.offsets(), numbers, nulls);
    }
}
