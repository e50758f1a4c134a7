package dev.reckon.cli.print;

import dev.reckon.engine.Result;
import dev.reckon.engine.ValueText;
import dev.reckon.engine.backend.Rows;
import dev.reckon.engine.text.Counted;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jline.utils.WCWidth;

/** Writes rows in columns as wide as the first rows need, so that a long result is never held in memory. */
final class AlignedTable {
    private static final int ROWS_MEASURED = 1000;

    /** These would break the line, or give orders to the terminal. */
    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

    private final Rows rows;
    private final Lines lines;
    private final StringBuilder line = new StringBuilder();
    private final int[] widths;
    private final boolean[] numeric;

    private AlignedTable(Rows rows, Lines lines) {
        this.rows = rows;
        this.lines = lines;
        this.widths = new int[rows.rowType().getFieldCount()];
        this.numeric = new boolean[widths.length];
        rows.rowType()
                .getFieldList()
                .forEach(field -> numeric[field.getIndex()] = SqlTypeUtil.isNumeric(field.getType()));
    }

    static void write(Result.Table table, Lines lines) throws IOException {
        long count = new AlignedTable(table.rows(), lines).write(table.columnNames());
        lines.text().append("(" + Counted.counted(count, "row") + ")\n");
        lines.endLine();
    }

    /** Returns the number of rows. */
    private long write(List<String> names) throws IOException {
        String[] header = measure(names.stream().map(AlignedTable::printable).toArray(String[]::new));
        List<String[]> first = new ArrayList<>();
        while (first.size() < ROWS_MEASURED && rows.next()) {
            first.add(measure(cells()));
        }
        line(header, " | ");
        line(Arrays.stream(widths).mapToObj("-"::repeat).toArray(String[]::new), "-+-");
        for (String[] row : first) {
            line(row, " | ");
        }
        long count = first.size();
        while (count >= ROWS_MEASURED && rows.next()) {
            line(cells(), " | ");
            count++;
        }
        return count;
    }

    private String[] cells() {
        String[] cells = new String[widths.length];
        Arrays.setAll(cells, i -> numeric[i] ? ValueText.of(rows.get(i)) : printable(ValueText.of(rows.get(i))));
        return cells;
    }

    private String[] measure(String[] cells) {
        Arrays.setAll(widths, i -> Math.max(widths[i], width(cells[i])));
        return cells;
    }

    private void line(String[] cells, String separator) throws IOException {
        line.setLength(0);
        for (int i = 0; i < cells.length; i++) {
            int padding = Math.max(0, widths[i] - width(cells[i]));
            boolean last = i == cells.length - 1;
            line.repeat(' ', numeric[i] ? padding : 0)
                    .append(cells[i])
                    .repeat(' ', numeric[i] || last ? 0 : padding)
                    .append(last ? "\n" : separator);
        }
        lines.text().append(line.toString());
        lines.endLine();
    }

    private static int width(String cell) {
        for (int i = 0; i < cell.length(); i++) {
            if (cell.charAt(i) > '~') {
                return cell.codePoints().map(WCWidth::wcwidth).sum();
            }
        }
        return cell.length();
    }

    private static String printable(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isISOControl(text.charAt(i))) {
                return escaped(text);
            }
        }
        return text;
    }

    private static String escaped(String text) {
        return CONTROL.matcher(text)
                .replaceAll(control -> Matcher.quoteReplacement(
                        switch (control.group()) {
                            case "\n" -> "\\n";
                            case "\r" -> "\\r";
                            case "\t" -> "\\t";
                            default -> "\\x%02x".formatted((int) control.group().charAt(0));
                        }));
    }
}
