package dev.reckon.engine.catalog.format;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import java.io.Closeable;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A cursor over the rows of CSV text. A cell with nothing in it, not even quotes, is null. */
final class CsvRows implements Closeable {
    private static final CsvFactory FACTORY = CsvFactory.builder()
            .enable(CsvParser.Feature.EMPTY_UNQUOTED_STRING_AS_NULL)
            .build();

    private static final CsvFactory TRIMMING =
            FACTORY.rebuild().enable(CsvParser.Feature.TRIM_SPACES).build();

    private final CsvParser parser;
    private List<@Nullable String> cells = List.of();
    private int number;

    CsvRows(Reader text, char separator, boolean spaced) throws IOException {
        parser = (spaced ? TRIMMING : FACTORY).createParser(text);
        parser.setSchema(CsvSchema.emptySchema().withColumnSeparator(separator));
    }

    boolean next() throws IOException {
        number++;
        if (parser.nextToken() == null) {
            return false;
        }
        cells = new ArrayList<>(cells.size());
        for (JsonToken token = parser.nextToken(); token != null && token.isScalarValue(); token = parser.nextToken()) {
            cells.add(token == JsonToken.VALUE_NULL ? null : parser.getText());
        }
        return true;
    }

    List<@Nullable String> cells() {
        return cells;
    }

    /** The row's number as a spreadsheet shows it, from 1. */
    int number() {
        return number;
    }

    static boolean isBlank(@Nullable String cell) {
        return cell == null || Padding.isAll(cell);
    }

    static boolean isBlank(List<@Nullable String> row) {
        for (String cell : row) {
            if (!isBlank(cell)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public void close() throws IOException {
        parser.close();
    }
}
