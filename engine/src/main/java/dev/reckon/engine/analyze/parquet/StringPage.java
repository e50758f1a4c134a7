package dev.reckon.engine.analyze.parquet;

import static com.google.common.base.Preconditions.checkState;

import dev.reckon.stats.value.ValueType;
import dev.reckon.stats.vector.BytesVector;
import dev.reckon.stats.vector.ColumnVector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Set;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.jspecify.annotations.Nullable;

/** Decodes one page of strings into vectors, each of which reuses the arrays of the last. */
final class StringPage {
    /** BIT_PACKED is listed for levels that a flat column does not have. */
    static final Set<Encoding> ENCODINGS = Set.of(
            Encoding.PLAIN, Encoding.PLAIN_DICTIONARY, Encoding.RLE_DICTIONARY, Encoding.RLE, Encoding.BIT_PACKED);

    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    private final byte[] page;
    private final int end;
    private final @Nullable BytesVector dictionary;
    private int position;
    private int rowsLeft;
    private @Nullable HybridDecoder levels;
    private @Nullable HybridDecoder codes;
    private long[] nulls = {};
    private int[] writtenCodes = {};
    /** Each row's level, and then its code or offset. */
    private int[] numbers = {};

    /** Reads a page, decompressed, and may write over it. A dictionary's entries count as its rows. */
    StringPage(PageHeader header, byte[] page, boolean nullable, @Nullable BytesVector dictionary) {
        this.page = page;
        this.end = header.getUncompressed_page_size();
        this.dictionary = dictionary;
        if (header.isSetData_page_header()) {
            DataPageHeader first = header.getData_page_header();
            checkState(!nullable || first.getDefinition_level_encoding() == Encoding.RLE, "levels in an old encoding");
            levels = nullable ? levels(nextLength()) : null;
            startValues(first.getNum_values(), first.getEncoding());
        } else if (header.isSetData_page_header_v2()) {
            DataPageHeaderV2 second = header.getData_page_header_v2();
            position = second.getRepetition_levels_byte_length();
            HybridDecoder written = levels(second.getDefinition_levels_byte_length());
            levels = nullable ? written : null;
            startValues(second.getNum_values(), second.getEncoding());
        } else {
            checkState(header.isSetDictionary_page_header(), "a page of type %s", header.getType());
            startValues(header.getDictionary_page_header().getNum_values(), Encoding.PLAIN);
            checkState(rowsLeft <= end / Integer.BYTES, "a dictionary of %s entries", rowsLeft);
        }
    }

    boolean hasCodes() {
        return codes != null;
    }

    int rowsLeft() {
        return rowsLeft;
    }

    /** All of a dictionary page, in arrays of its own. */
    BytesVector toDictionary() {
        BytesVector entries = next(rowsLeft);
        byte[] data = Arrays.copyOf(page, entries.offsets()[entries.size()] + Long.BYTES);
        return new BytesVector(ValueType.STRING, entries.size(), data, entries.offsets(), null, entries.nulls());
    }

    /** The next rows, which the page must have. */
    BytesVector next(int rows) {
        if (numbers.length <= rows) {
            numbers = new int[rows + 1];
            writtenCodes = codes == null ? writtenCodes : new int[rows];
            nulls = new long[ColumnVector.words(rows)];
        }
        rowsLeft -= rows;
        int values = readNulls(rows);
        return codes == null || values == 0 ? plain(rows) : coded(rows, values, codes);
    }

    /** They are copied, as plain values are moved over them. */
    private HybridDecoder levels(int length) {
        checkState(length >= 0 && length <= end - position, "levels pass the end of their page");
        position += length;
        return new HybridDecoder(Arrays.copyOfRange(page, position - length, position + Long.BYTES), 0, length, 1);
    }

    private void startValues(int rows, Encoding encoding) {
        checkState(rows >= 0, "a page of %s rows", rows);
        rowsLeft = rows;
        if (encoding != Encoding.PLAIN) {
            checkState(encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY, "%s", encoding);
            codes = new HybridDecoder(page, position + 1, end, position < end ? page[position] : 0);
        }
    }

    /** Returns how many rows are not NULL. If some are, it leaves each row's level among the numbers. */
    private int readNulls(int rows) {
        Arrays.fill(nulls, 0);
        if (levels == null || levels.skipIfAll(1, rows)) {
            return rows;
        }
        levels.read(numbers, rows);
        int values = rows;
        for (int first = 0; first < rows; first += Long.SIZE) {
            long word = 0;
            for (int row = Math.min(rows, first + Long.SIZE) - 1; row >= first; row--) {
                word = word << 1 | (numbers[row] ^ 1);
            }
            nulls[first >>> 6] = word;
            values -= Long.bitCount(word);
        }
        return values;
    }

    /** Each value follows its length. They are moved together, to the start of the page. */
    private BytesVector plain(int rows) {
        int filled = 0;
        numbers[0] = 0;
        for (int row = 0; row < rows; row++) {
            if (!ColumnVector.isSet(nulls, row)) {
                int length = nextLength();
                System.arraycopy(page, position, page, filled, length);
                position += length;
                filled += length;
            }
            numbers[row + 1] = filled;
        }
        return new BytesVector(ValueType.STRING, rows, page, numbers, null, nulls);
    }

    private int nextLength() {
        int length = (int) INTS.get(page, position);
        position += Integer.BYTES;
        checkState(length >= 0 && length <= end - position, "a value passes the end of its page");
        return length;
    }

    /** Only the rows that are not NULL have codes in the page. */
    private BytesVector coded(int rows, int values, HybridDecoder decoder) {
        decoder.read(writtenCodes, values);
        int greatest = 0;
        for (int value = 0; value < values; value++) {
            greatest = Math.max(greatest, writtenCodes[value]);
        }
        if (dictionary == null || greatest >= dictionary.size()) {
            throw new IllegalStateException("a code that is not in the dictionary");
        }
        int[] rowCodes = values == rows ? writtenCodes : codesByLevel(rows);
        return new BytesVector(ValueType.STRING, rows, dictionary.data(), dictionary.offsets(), rowCodes, nulls);
    }

    /** It has no branch, as NULLs come at random. */
    private int[] codesByLevel(int rows) {
        for (int row = 0, value = 0; row < rows; row++) {
            int level = numbers[row];
            numbers[row] = writtenCodes[value] * level;
            value += level;
        }
        return numbers;
    }
}
