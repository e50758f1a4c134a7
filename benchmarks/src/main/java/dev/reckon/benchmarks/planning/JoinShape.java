package dev.reckon.benchmarks.planning;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The classic shapes of join graph, as queries over tables that have only declared sizes. */
public enum JoinShape {
    CHAIN,
    STAR,
    TREE,
    CLIQUE;

    /** Writes a catalog into a folder, and returns the query that joins all of its tables. */
    String write(Path folder, int tables) throws IOException {
        Random random = new Random(tables);
        List<List<String>> columns = new ArrayList<>();
        List<String> conditions = new ArrayList<>();
        for (int table = 0; table < tables; table++) {
            columns.add(new ArrayList<>(List.of("id INTEGER PRIMARY KEY", "v INTEGER")));
            for (int parent : parents(table, random)) {
                columns.get(parent).add("ref%d INTEGER".formatted(table));
                conditions.add(
                        this == CLIQUE
                                ? "t%d.ref%d = t%2$d.id + %1$d".formatted(parent, table)
                                : "t%d.ref%d = t%2$d.id".formatted(parent, table));
            }
            if (random.nextInt(3) == 0) {
                conditions.add("t%d.v < %d".formatted(table, random.nextInt(100)));
            }
        }
        Files.writeString(
                folder.resolve("schema.sql"),
                each(
                        tables,
                        "\n",
                        table -> "CREATE TABLE t%d (%s);".formatted(table, String.join(", ", columns.get(table)))));
        Files.writeString(
                folder.resolve("statistics.json"),
                "{"
                        + each(
                                tables,
                                ",",
                                table -> "\"t%d\": {\"rows\": %.0f}"
                                        .formatted(table, Math.pow(10, 1 + 6 * random.nextDouble())))
                        + "}");
        return "SELECT t0.v FROM " + each(tables, ", ", table -> "t" + table) + " WHERE "
                + String.join(" AND ", conditions);
    }

    private int[] parents(int table, Random random) {
        if (table == 0) {
            return new int[0];
        }
        return switch (this) {
            case CHAIN -> new int[] {table - 1};
            case STAR -> new int[] {0};
            case TREE -> new int[] {random.nextInt(table)};
            case CLIQUE -> IntStream.range(0, table).toArray();
        };
    }

    private static String each(int tables, String separator, IntFunction<String> text) {
        return IntStream.range(0, tables).mapToObj(text).collect(Collectors.joining(separator));
    }
}
