package dev.reckon.benchmarks.scale;

import dev.reckon.engine.analyze.RemoteTable;
import dev.reckon.engine.analyze.Source;
import dev.reckon.engine.analyze.Versions;
import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.ColumnType;
import dev.reckon.engine.catalog.DeclaredKeys;
import dev.reckon.stats.vector.Hashes;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** A table that has files in name only. */
record SimulatedTable(
        String name,
        List<Column> columns,
        List<Integer> partitionColumns,
        DeclaredKeys declaredKeys,
        List<Source> sources,
        String version)
        implements RemoteTable {
    static final long BYTES_PER_FILE = 1_000_000_000;
    static final long ROWS_PER_FILE = 25_000_000;
    static final LocalDate FIRST_DAY = LocalDate.of(2014, 1, 1);
    static final int HOURS = 24;

    /** A file of 1 GB for each hour. */
    static SimulatedTable events(int hours) {
        List<Column> columns = List.of(
                column("id", SqlTypeName.BIGINT),
                column("seen_at", SqlTypeName.TIMESTAMP),
                column("user_id", SqlTypeName.BIGINT),
                column("url", SqlTypeName.VARCHAR),
                column("country", SqlTypeName.VARCHAR),
                new Column("amount", ColumnType.decimal(12, 2), false),
                column("date_of", SqlTypeName.DATE),
                column("hour_of", SqlTypeName.BIGINT));
        List<Source> files =
                IntStream.range(0, hours).mapToObj(SimulatedTable::hour).toList();
        DeclaredKeys keys = new DeclaredKeys(
                List.of(), List.of(new DeclaredKeys.ForeignKey(List.of("user_id"), "users", List.of("user_id"))));
        return new SimulatedTable("events", columns, List.of(6, 7), keys, files, Versions.ofSources(files));
    }

    static SimulatedTable users() {
        List<Source> files = List.of(file("users.parquet", List.of()));
        return new SimulatedTable(
                "users",
                List.of(column("user_id", SqlTypeName.BIGINT), column("country", SqlTypeName.VARCHAR)),
                List.of(),
                new DeclaredKeys(List.of(List.of("user_id")), List.of()),
                files,
                Versions.ofSources(files));
    }

    /** Counted from the first. */
    static long hourOf(Source file) {
        List<@Nullable Object> values = file.partitionValues();
        return values.isEmpty()
                ? 0
                : ChronoUnit.DAYS.between(FIRST_DAY, (LocalDate) values.getFirst()) * HOURS
                        + (Long) Objects.requireNonNull(values.getLast());
    }

    private static Source hour(int number) {
        LocalDate day = FIRST_DAY.plusDays(number / HOURS);
        long hour = number % HOURS;
        return file(
                "events/date_of=%s/hour_of=%d/part-00000-%s.parquet"
                        .formatted(day, hour, new UUID(Hashes.ofLong(number), number)),
                List.of(day, hour));
    }

    private static Source file(String name, List<@Nullable Object> partitionValues) {
        return new Source(
                name, Versions.digest(List.of(name)), Source.Evidence.FINGERPRINT, BYTES_PER_FILE, partitionValues);
    }

    private static Column column(String name, SqlTypeName type) {
        return new Column(name, ColumnType.of(type), false);
    }

    @Override
    public String toString() {
        return name;
    }
}
