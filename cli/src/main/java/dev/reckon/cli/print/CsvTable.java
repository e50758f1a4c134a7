package dev.reckon.cli.print;

import dev.reckon.engine.Result;
import dev.reckon.engine.ValueText;
import dev.reckon.engine.backend.Rows;
import java.io.IOException;
import java.io.Writer;
import org.jspecify.annotations.Nullable;

/** Writes rows as RFC 4180 has it, with quotes around the empty string to tell it from NULL. */
final class CsvTable {
    private CsvTable() {}

    static void write(Result.Table table, Writer out) throws IOException {
        int width = table.columnNames().size();
        StringBuilder line = new StringBuilder();
        for (int i = 0; i < width; i++) {
            append(table.columnNames().get(i), line).append(i + 1 < width ? ',' : '\n');
        }
        Rows rows = table.rows();
        out.append(line);
        while (rows.next()) {
            line.setLength(0);
            for (int i = 0; i < width; i++) {
                append(rows.get(i), line).append(i + 1 < width ? ',' : '\n');
            }
            out.append(line);
        }
    }

    private static StringBuilder append(@Nullable Object value, StringBuilder line) {
        if (value == null) {
            return line;
        }
        String text = ValueText.of(value);
        return value instanceof Number || !needsQuotes(text)
                ? line.append(text)
                : line.append('"').append(text.replace("\"", "\"\"")).append('"');
    }

    private static boolean needsQuotes(String text) {
        return text.isEmpty()
                || text.indexOf(',') >= 0
                || text.indexOf('"') >= 0
                || text.indexOf('\n') >= 0
                || text.indexOf('\r') >= 0;
    }
}
