package dev.reckon.engine.rollup;

import static java.util.stream.Collectors.joining;

import com.google.common.io.MoreFiles;
import dev.reckon.engine.Engine;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.Settings;
import dev.reckon.engine.ValueText;
import dev.reckon.engine.rollup.level.StoredLevel;
import dev.reckon.engine.text.SqlText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;

/** A catalog with one table {@code m} of CSV files. Specs are written with single quotes. */
final class Metrics implements AutoCloseable {
    static final String COLUMNS = "ts TIMESTAMP, host VARCHAR, bytes INT, gauge DOUBLE";
    static final String HEAD =
            "'timeColumn': 'ts', 'dimensions': ['host'], 'metrics': ['bytes', 'gauge'], 'gauge.aggregationType': 'lastWithTime'";
    static final String HOURS_AND_DAYS = HEAD + ", " + level("1h", "rollup") + ", " + level("1d", "rollup");

    final List<String> warnings = new CopyOnWriteArrayList<>();
    final Path data;
    final Path statistics;
    final Reckon reckon;
    private String header = "";

    Metrics(Path parent) throws IOException {
        this(parent, Engine.DUCKDB);
    }

    Metrics(Path parent, Engine engine) throws IOException {
        data = parent.resolve("data");
        statistics = parent.resolve("statistics");
        Files.createDirectories(data.resolve("m"));
        declare(COLUMNS);
        reckon = Reckon.open(
                data.toString(),
                new Settings().statisticsFolder(statistics).engine(engine).listener(warnings::add));
    }

    /** A level that is named for its period, and both buckets and rounds by it. */
    static String level(String period, String mergeType) {
        return "'%1$s': {'mergeType': '%2$s', 'bucketTimePeriod': '%1$s', 'roundBucketTimePeriod': '%1$s'}"
                .formatted(period, mergeType);
    }

    static String json(String members) {
        return "{" + members.replace('\'', '"') + "}";
    }

    void declare(String columns) throws IOException {
        header = Stream.of(columns.split(", "))
                .map(column -> column.substring(0, column.lastIndexOf(' ')))
                .collect(joining(","));
        Files.writeString(data.resolve("schema.sql"), "CREATE TABLE m (" + columns + ")");
    }

    Path file(String name) {
        return data.resolve("m").resolve(name + ".csv");
    }

    void write(String name, String... rows) throws IOException {
        Files.writeString(file(name), header + "\n" + String.join("\n", rows) + "\n");
    }

    RollupStatus build(String members) {
        return reckon.rollups().build(json(members));
    }

    RollupStatus refresh() {
        return reckon.rollups().refresh(List.of()).getFirst();
    }

    List<StoredLevel> levels() {
        return reckon.rollups().levelsOf(reckon.table("m"));
    }

    /** The rows in the order of their text, with spaces between values. The query is run as it is written. */
    List<String> rows(String sql) {
        return rows(reckon.convert(SqlText.of(sql)).rel());
    }

    List<String> rows(RelNode plan) {
        return reckon.backend().run(plan).toList().stream()
                .map(row -> row.stream().map(ValueText::of).collect(joining(" ")))
                .sorted()
                .toList();
    }

    /** The folder of the only rollup. */
    Path folder() throws IOException {
        Path catalog = MoreFiles.listFiles(statistics.resolve("_rollups")).getFirst();
        return MoreFiles.listFiles(catalog).getFirst();
    }

    @Override
    public void close() {
        reckon.close();
    }
}
