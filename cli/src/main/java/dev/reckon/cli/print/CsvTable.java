package dev.reckon.cli.print;

import dev.reckon.engine.Result;
import dev.reckon.engine.ValueText;
import dev.reckon.engine.backend.Rows;
import java.io.IOException;
import java.io.Writer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/** Writes rows as RFC 4180 has it, with quotes around the empty string to tell it from NULL. */
final class CsvTable {
    private CsvTable() {}

    static void write(Result.Table table, Writer out) throws IOException {
        int width = table.columnNames().size();
        Lines lines = new Lines(out);
        for (int i = 0; i < width; i++) {
            append(table.columnNames().get(i), lines.text()).append(i + 1 < width ? ',' : '\n');
        }
        Rows rows = table.rows();
        try (lines) {
            lines.endLine();
            while (rows.next()) {
                for (int i = 0; i < width; i++) {
                    append(rows.get(i), lines.text()).append(i + 1 < width ? ',' : '\n');
                }
                lines.endLine();
            }
        }
    }

    private static StringBuilder append(@Nullable Object value, StringBuilder line) {
        if (value == null) {
            return line;
        }
        if (value instanceof Number || value instanceof LocalDate || value instanceof LocalDateTime) {
            return ValueText.append(value, line);
        }
        String text = ValueText.of(value);
        return needsQuotes(text)
                ? line.append('"').append(text.replace("\"", "\"\"")).append('"')
                : line.append(text);
    }

    private static boolean needsQuotes(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c <= ',' && (c == ',' || c == '"' || c == '\n' || c == '\r')) {
                return true;
            }
        }
        return text.isEmpty();
    }
}
