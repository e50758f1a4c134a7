package dev.reckon.engine.analyze;

import dev.reckon.engine.analyze.parquet.RowGroup;
import dev.reckon.engine.analyze.parquet.StringReader;
import dev.reckon.engine.analyze.read.Fields;
import dev.reckon.engine.analyze.read.Split;
import dev.reckon.engine.analyze.read.TableReader;
import dev.reckon.stats.collect.Share;
import dev.reckon.stats.collect.SummaryCollector;
import dev.reckon.stats.summary.ColumnSummary;
import dev.reckon.stats.summary.Field;
import dev.reckon.stats.summary.Summary;
import dev.reckon.stats.value.ValueType;
import dev.reckon.stats.vector.Batch;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * Summarizes a split, each column by the cheapest way: from the names of folders, straight from Parquet's pages, or
 * through DuckDB. The result is the same by either of the last two.
 */
final class SplitSummarizer {
    /** Not their true number, as a file's summary must not depend on the other files. */
    private static final int USUAL_PARTITIONS = 8;

    private final Source.File source;
    private final Split split;
    private final Share share;
    private final List<Field> fields;
    private final Map<Integer, ColumnSummary> columns = new HashMap<>();

    /** For one of so many splits of a file. */
    SplitSummarizer(Source.File source, Split split, int splits) {
        this.source = source;
        this.split = split;
        this.fields = Fields.of(source.table());
        boolean partitioned = !source.table().partitionColumns().isEmpty();
        this.share = new Share(partitioned ? splits * USUAL_PARTITIONS : splits, split.expectedRows());
    }

    Summary summarize(TableReader reader) {
        try {
            readStringsFromPages();
        } catch (IOException unreadable) {
            // DuckDB reads what is left, or says what is wrong with it.
        }
        long rows = readRest(reader);
        for (int column : source.table().partitionColumns()) {
            columns.put(
                    column, SummaryCollector.constant(fields.get(column).type(), source.partitionValue(column), rows));
        }
        return Summary.of(fields, rows, column -> Objects.requireNonNull(columns.get(column)));
    }

    private void readStringsFromPages() throws IOException {
        List<Integer> strings = unread().stream().filter(this::hasReadablePages).toList();
        if (strings.isEmpty()) {
            return;
        }
        try (StringReader pages = new StringReader(split.file().path())) {
            for (int column : strings) {
                Field field = fields.get(column);
                SummaryCollector collector = new SummaryCollector(List.of(field), share);
                for (RowGroup group : split.rowGroups()) {
                    pages.read(
                            Objects.requireNonNull(group.strings().get(field.name())),
                            vector -> collector.add(Batch.of(vector)));
                }
                columns.put(column, collector.finish().column(0));
            }
        }
    }

    private boolean hasReadablePages(int column) {
        Field field = fields.get(column);
        return field.type().equals(ValueType.STRING)
                && !split.rowGroups().isEmpty()
                && split.rowGroups().stream().allMatch(group -> group.strings().containsKey(field.name()));
    }

    private long readRest(TableReader reader) {
        List<Integer> rest = unread();
        SummaryCollector collector =
                new SummaryCollector(rest.stream().map(fields::get).toList(), share);
        long rows = reader.read(split, rest, (batch, _) -> collector.add(batch));
        Summary summary = collector.finish();
        IntStream.range(0, rest.size()).forEach(i -> columns.put(rest.get(i), summary.column(i)));
        return rows;
    }

    private List<Integer> unread() {
        return IntStream.range(0, fields.size())
                .filter(column -> !columns.containsKey(column)
                        && !source.table().partitionColumns().contains(column))
                .boxed()
                .toList();
    }
}
