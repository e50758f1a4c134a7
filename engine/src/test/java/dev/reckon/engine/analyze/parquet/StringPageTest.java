package dev.reckon.engine.analyze.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.reckon.stats.value.ValueType;
import dev.reckon.stats.vector.BytesVector;
import dev.reckon.stats.vector.ColumnVector;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.junit.jupiter.api.Test;

/** Pages of kinds that DuckDB does not write, spelled out as Parquet's specification has them. */
class StringPageTest {
    private static final BytesVector LETTERS =
            (BytesVector) ColumnVector.of(ValueType.STRING, "a", "b", "c", "d", "e", "f", "g", "h");

    @Test
    void aRequiredColumnHasNoLevels() {
        assertThat(texts(page(first(2, Encoding.PLAIN), false, "02000000 6869 00000000")
                        .next(2)))
                .containsExactly("hi", "");
    }

    @Test
    void codesComeInPackedAndRepeatedRuns() {
        StringPage page = page(first(10, Encoding.PLAIN_DICTIONARY), false, "03 03 88c6fa 04 02");
        assertThat(texts(page.next(3))).containsExactly("a", "b", "c");
        assertThat(texts(page.next(7))).containsExactly("d", "e", "f", "g", "h", "c", "c");
    }

    @Test
    void theLevelsOfVersionTwoHaveNoLengthBeforeThem() {
        PageHeader header =
                new PageHeader().setData_page_header_v2(new DataPageHeaderV2(3, 1, 3, Encoding.RLE_DICTIONARY, 2, 0));
        assertThat(texts(page(header, true, "03 05 01 04 01").next(3))).containsExactly("b", "null", "b");
    }

    @Test
    void whatPointsOutsideThePageOrTheDictionaryIsRefused() {
        assertThatIllegalStateException()
                .isThrownBy(() ->
                        page(first(1, Encoding.PLAIN), false, "03000000 6869").next(1));
        assertThatIllegalStateException()
                .isThrownBy(() -> page(first(1, Encoding.RLE_DICTIONARY), false, "04 02 08")
                        .next(1));
        assertThatIllegalStateException()
                .isThrownBy(() -> page(first(2, Encoding.RLE_DICTIONARY), false, "04 02 01")
                        .next(2));
    }

    private static PageHeader first(int rows, Encoding encoding) {
        return new PageHeader().setData_page_header(new DataPageHeader(rows, encoding, Encoding.RLE, Encoding.RLE));
    }

    private static StringPage page(PageHeader header, boolean nullable, String hex) {
        byte[] bytes = HexFormat.of().parseHex(hex.replace(" ", ""));
        return new StringPage(
                header.setUncompressed_page_size(bytes.length),
                Arrays.copyOf(bytes, bytes.length + Long.BYTES),
                nullable,
                LETTERS);
    }

    private static List<String> texts(ColumnVector vector) {
        return IntStream.range(0, vector.size())
                .mapToObj(row -> String.valueOf(vector.value(row)))
                .toList();
    }
}
