package dev.reckon.benchmarks.scale;

import dev.reckon.engine.analyze.Scanner;
import dev.reckon.engine.analyze.Source;
import dev.reckon.engine.analyze.read.Fields;
import dev.reckon.engine.analyze.read.Workers;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.stats.collect.SummaryCollector;
import dev.reckon.stats.linked.gather.Pass;
import dev.reckon.stats.linked.gather.RowCollector;
import dev.reckon.stats.summary.ColumnSummary;
import dev.reckon.stats.summary.DistinctSketch;
import dev.reckon.stats.summary.Field;
import dev.reckon.stats.summary.Histogram;
import dev.reckon.stats.summary.Summary;
import dev.reckon.stats.summary.Tally;
import dev.reckon.stats.value.Bounds;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import dev.reckon.stats.vector.Batch;
import dev.reckon.stats.vector.ColumnVector;
import dev.reckon.stats.vector.Hashes;
import dev.reckon.stats.vector.VectorBuilder;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/**
 * Makes up the summaries that executors would send, at their true size, and merges them as executors would. Samples are
 * drawn from one row of each file.
 */
final class SimulatedScanner implements Scanner {
    private static final long ROWS = SimulatedTable.ROWS_PER_FILE;
    private static final long MICROS_PER_HOUR = TimeUnit.HOURS.toMicros(1);
    private static final long FIRST_HOUR = SimulatedTable.FIRST_DAY.toEpochDay() * SimulatedTable.HOURS;
    private static final int QUANTILES = 320;
    private static final int COUNTRIES = 200;
    private static final int SKETCHED_VALUES = 4096;

    private final Map<ValueType, DistinctSketch> sketches = new ConcurrentHashMap<>();

    @Override
    public boolean reads(CatalogTable table) {
        return true;
    }

    @Override
    public Summaries summarize(CatalogTable table, List<Source> sources, Workers workers) {
        Iterator<Source> files = sources.iterator();
        List<Field> fields = Fields.of(table);
        return _ -> {
            long hour = SimulatedTable.hourOf(files.next());
            return new Summarized(Summary.of(fields, ROWS, column -> summaryOf(fields.get(column), hour)), true);
        };
    }

    @Override
    public <C extends RowCollector> C collect(
            CatalogTable table, List<Source> sources, List<Integer> columns, Pass<C> pass) {
        C collector = pass.newCollector();
        List<Field> fields = columns.stream().map(Fields.of(table)::get).toList();
        for (Source file : sources) {
            long hour = SimulatedTable.hourOf(file);
            List<ColumnVector> row = fields.stream()
                    .map(field -> {
                        VectorBuilder one = new VectorBuilder(field.type());
                        one.add(valueOf(field, hour, Math.floorMod(Hashes.ofLong(hour), ROWS)));
                        return one.build();
                    })
                    .toList();
            collector.add(new Batch(1, row), file.name(), 0);
        }
        return collector;
    }

    /** The value that has so many of a file's below it. */
    private static Value valueOf(Field field, long hour, long rank) {
        return switch (field.name()) {
            case "id" -> Value.of(hour * ROWS + rank);
            case "seen_at" -> Value.of((FIRST_HOUR + hour) * MICROS_PER_HOUR + rank * (MICROS_PER_HOUR / ROWS));
            case "url" -> Value.of("https://shop.example/item/" + (ROWS * 4 + rank + hour));
            case "country" -> Value.of("country " + (100 + rank * COUNTRIES / ROWS));
            case "date_of" -> Value.of((FIRST_HOUR + hour) / SimulatedTable.HOURS);
            case "hour_of" -> Value.of(hour % SimulatedTable.HOURS);
            default -> Value.of(rank + hour);
        };
    }

    private ColumnSummary summaryOf(Field field, long hour) {
        Bounds bounds = new Bounds(valueOf(field, hour, 0), valueOf(field, hour, ROWS - 1));
        if (bounds.min().equals(bounds.max())) {
            return SummaryCollector.constant(field.type(), bounds.min(), ROWS);
        }
        Tally tally = new Tally(
                field.type(),
                ROWS,
                0,
                0,
                ROWS * Long.BYTES,
                Optional.of(bounds),
                field.name().equals("id"));
        boolean counted = field.name().equals("country");
        int points = counted ? COUNTRIES : QUANTILES;
        Histogram.Builder histogram = new Histogram.Builder();
        for (int point = 0; point < points; point++) {
            histogram.addGap(counted ? 0 : (double) ROWS / points);
            histogram.addPoint(valueOf(field, hour, point * ROWS / points), counted ? (double) ROWS / points : 0);
        }
        return counted
                ? ColumnSummary.counted(tally, histogram.build(true))
                : ColumnSummary.sketched(
                        tally,
                        histogram.build(false),
                        sketches.computeIfAbsent(field.type(), SimulatedScanner::fullSketch),
                        ROWS);
    }

    private static DistinctSketch fullSketch(ValueType type) {
        DistinctSketch.Builder sketch = DistinctSketch.builder(type, SKETCHED_VALUES / 4);
        long[] hashes = new long[SKETCHED_VALUES];
        for (long first = 0; first < ROWS; first += hashes.length) {
            long start = first;
            Arrays.setAll(hashes, i -> Hashes.ofLong(start + i));
            sketch.add(hashes, hashes.length);
        }
        return sketch.build();
    }
}
