package dev.reckon.cli.print;

import dev.reckon.engine.Result;
import dev.reckon.engine.ValueText;
import dev.reckon.engine.backend.Rows;
import dev.reckon.engine.backend.TextBuffer;
import java.io.IOException;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** Writes rows as RFC 4180 has it, with quotes around the empty string to tell it from NULL. */
final class CsvTable {
    private CsvTable() {}

    static void write(Result.Table table, Lines lines) throws IOException {
        TextBuffer text = lines.text();
        Rows rows = table.rows();
        int width = table.columnNames().size();
        boolean[] plain = new boolean[width];
        for (int i = 0; i < width; i++) {
            RelDataType type = rows.rowType().getFieldList().get(i).getType();
            plain[i] = SqlTypeUtil.isNumeric(type) || SqlTypeUtil.isDatetime(type);
            int start = text.size();
            quoteIfNeeded(text.append(table.columnNames().get(i)), start);
            text.append(i + 1 < width ? ',' : '\n');
        }
        lines.endLine();
        while (rows.next()) {
            for (int i = 0; i < width; i++) {
                int start = text.size();
                if ((rows.tryAppend(i, text) || appendUnlessNull(rows.get(i), text)) && !plain[i]) {
                    quoteIfNeeded(text, start);
                }
                text.append(i + 1 < width ? ',' : '\n');
            }
            lines.endLine();
        }
    }

    private static boolean appendUnlessNull(@Nullable Object value, TextBuffer text) {
        if (value != null) {
            text.append(ValueText.of(value));
        }
        return value != null;
    }

    private static void quoteIfNeeded(TextBuffer text, int start) {
        if (needsQuotes(text, start)) {
            String cell = text.cut(start);
            text.append('"').append(cell.replace("\"", "\"\"")).append('"');
        }
    }

    private static boolean needsQuotes(TextBuffer text, int start) {
        for (int i = start; i < text.size(); i++) {
            byte c = text.at(i);
            if (c <= ',' && (c == ',' || c == '"' || c == '\n' || c == '\r')) {
                return true;
            }
        }
        return start == text.size();
    }
}
