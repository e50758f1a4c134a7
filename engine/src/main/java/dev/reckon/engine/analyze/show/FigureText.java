package dev.reckon.engine.analyze.show;

import static dev.reckon.engine.text.Counted.counted;
import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lays a table's figures out for a terminal. */
final class FigureText {
    private static final List<String> HEADINGS =
            List.of("column", "type", "nulls", "distinct", "min", "max", "histogram", "notes");
    private static final Set<String> RIGHT_ALIGNED = Set.of("nulls", "distinct");
    private static final String BARS = "▁▂▃▄▅▆▇█";
    private static final int LONGEST_VALUE = 20;

    private FigureText() {}

    static String of(TableFigures table) {
        List<List<String>> lines = new ArrayList<>(List.of(HEADINGS));
        for (ColumnFigures column : table.columns()) {
            lines.add(List.of(
                    printable(column.name()),
                    column.type(),
                    number(column.nulls()),
                    number(column.distinct()),
                    shortened(column.min()),
                    shortened(column.max()),
                    bars(column.histogram()),
                    notes(column, table)));
        }
        return heading(table) + "\n" + aligned(lines)
                + table.keyDomains().stream().map(FigureText::domain).collect(joining());
    }

    private static String domain(TableFigures.Domain domain) {
        return printable("  " + (domain.declared() ? "declared" : "discovered") + " key domain: "
                        + String.join(", ", domain.keys()) + (domain.parent() == null ? "" : " -> " + domain.parent()))
                + "\n";
    }

    private static String heading(TableFigures table) {
        List<String> parts = new ArrayList<>();
        parts.add(table.rows() == null ? "no statistics" : counted(table.rows(), "row"));
        if (table.files() > 0) {
            parts.add(counted(table.files(), "file"));
        }
        if (table.bytes() != null) {
            parts.add(counted(table.bytes(), "byte"));
        }
        if (table.rows() != null && !table.origin().equals("analyzed")) {
            parts.add(table.origin());
        }
        table.verifiedKeys().forEach(key -> parts.add("verified key (" + String.join(", ", key) + ")"));
        return printable(table.table() + ": " + String.join(", ", parts));
    }

    private static String notes(ColumnFigures column, TableFigures table) {
        List<String> notes = new ArrayList<>();
        if (Boolean.TRUE.equals(column.sorted()) && column.distinct() != null && column.distinct() > 1) {
            notes.add(table.files() > 1 ? "sorted in each file" : "sorted");
        }
        if (column.nans() != null && column.nans() > 0) {
            notes.add(counted(column.nans(), "NaN"));
        }
        if (!column.frequent().isEmpty() && table.rows() != null) {
            ColumnFigures.Frequent top = column.frequent().getFirst();
            long percent = Math.round(100.0 * top.rows() / table.rows());
            if (percent > 0) {
                notes.add(percent + "% " + shortened(top.value()));
            }
        }
        return String.join(", ", notes);
    }

    private static String bars(List<Long> histogram) {
        return histogram.stream()
                .map(rows -> rows == 0
                        ? " "
                        : String.valueOf(BARS.charAt(
                                (int) Math.round((BARS.length() - 1.0) * rows / Collections.max(histogram)))))
                .collect(joining());
    }

    private static String aligned(List<List<String>> lines) {
        int[] widths = new int[HEADINGS.size()];
        lines.forEach(line -> Arrays.setAll(widths, i -> Math.max(widths[i], length(line.get(i)))));
        StringBuilder text = new StringBuilder();
        for (List<String> line : lines) {
            StringBuilder cells = new StringBuilder();
            for (int i = 0; i < widths.length; i++) {
                String padding = " ".repeat(widths[i] - length(line.get(i)));
                cells.append("  ")
                        .append(
                                RIGHT_ALIGNED.contains(HEADINGS.get(i))
                                        ? padding + line.get(i)
                                        : line.get(i) + padding);
            }
            text.append(cells.toString().stripTrailing()).append('\n');
        }
        return text.toString();
    }

    private static String number(@Nullable Long number) {
        return number == null ? "" : String.format(Locale.ROOT, "%,d", number);
    }

    private static String shortened(@Nullable String value) {
        if (value == null) {
            return "";
        }
        return printable(
                length(value) <= LONGEST_VALUE
                        ? value
                        : value.substring(0, value.offsetByCodePoints(0, LONGEST_VALUE - 1)) + "…");
    }

    /** Control characters in the data would steer the terminal. */
    private static String printable(String text) {
        return CharMatcher.javaIsoControl().replaceFrom(text, '�');
    }

    private static int length(String text) {
        return text.codePointCount(0, text.length());
    }
}
