package dev.reckon.benchmarks.overhead;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Locale;

/** A line of the output, which is a Markdown table. */
final class Row {
    private Row() {}

    static void print(Object... cells) {
        System.out.println(Arrays.stream(cells).map(Row::label).collect(joining(" | ", "| ", " |")));
    }

    static void header(Object... names) {
        System.out.println();
        print(names);
        System.out.println("|---".repeat(names.length) + "|");
    }

    /** A name as the options take it, or a number with two or three digits that count. */
    static String label(Object cell) {
        return switch (cell) {
            case Enum<?> constant -> constant.name().toLowerCase(Locale.ROOT);
            case Double number ->
                String.format(Locale.ROOT, number < 1 ? "%.2f" : number < 10 ? "%.1f" : "%,.0f", number);
            default -> cell.toString();
        };
    }
}
