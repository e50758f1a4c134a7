package dev.reckon.engine.analyze.parquet;

import dev.reckon.engine.catalog.Names;
import dev.reckon.engine.catalog.format.ParquetFooter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/**
 * A row group of a Parquet file.
 *
 * @param strings the columns that a {@link StringCursor} can read, by name
 */
public record RowGroup(long rows, Map<String, StringChunk> strings) {
    /** Reads a file's footer. */
    public static List<RowGroup> allOf(Path file) throws IOException {
        FileMetaData footer = ParquetFooter.of(file);
        Map<String, SchemaElement> strings = flatStrings(footer.getSchema());
        return footer.getRow_groups().stream()
                .map(group ->
                        new RowGroup(group.getNum_rows(), chunks(group.getColumns(), group.getNum_rows(), strings)))
                .toList();
    }

    /** The schema is a tree in depth-first order. DuckDB renames columns whose names differ only in case. */
    private static Map<String, SchemaElement> flatStrings(List<SchemaElement> schema) {
        Map<String, SchemaElement> strings = new HashMap<>();
        Set<String> names = new HashSet<>();
        for (Iterator<SchemaElement> elements = schema.listIterator(Math.min(1, schema.size())); elements.hasNext(); ) {
            SchemaElement column = elements.next();
            if (!names.add(Names.key(column.getName()))) {
                return Map.of();
            }
            if (column.getType() == Type.BYTE_ARRAY
                    && column.getConverted_type() == ConvertedType.UTF8
                    && column.getRepetition_type() != FieldRepetitionType.REPEATED) {
                strings.put(column.getName(), column);
            }
            for (long nested = column.getNum_children(); nested > 0 && elements.hasNext(); nested--) {
                nested += elements.next().getNum_children();
            }
        }
        return strings;
    }

    private static Map<String, StringChunk> chunks(
            List<ColumnChunk> columns, long rows, Map<String, SchemaElement> strings) {
        Map<String, StringChunk> chunks = new HashMap<>();
        for (ColumnChunk chunk : columns) {
            ColumnMetaData column = chunk.getMeta_data();
            if (column == null || column.getPath_in_schema().size() != 1) {
                continue;
            }
            SchemaElement element = strings.get(column.getPath_in_schema().getFirst());
            if (element != null
                    && !chunk.isSetFile_path()
                    && !chunk.isSetCrypto_metadata()
                    && Pages.CODECS.contains(column.getCodec())
                    && StringPage.ENCODINGS.containsAll(column.getEncodings())) {
                boolean nullable = element.getRepetition_type() != FieldRepetitionType.REQUIRED;
                chunks.put(
                        element.getName(),
                        new StringChunk(
                                firstPage(column),
                                rows,
                                column.getTotal_uncompressed_size(),
                                nullable,
                                column.getCodec()));
            }
        }
        return chunks;
    }

    /** Some writers give a dictionary's offset as 0 where there is none. */
    private static long firstPage(ColumnMetaData column) {
        long dictionary = column.getDictionary_page_offset();
        return dictionary > 0 ? Math.min(dictionary, column.getData_page_offset()) : column.getData_page_offset();
    }
}
