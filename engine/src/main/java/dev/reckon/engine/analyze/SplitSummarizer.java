package dev.reckon.engine.analyze;

import dev.reckon.engine.analyze.read.Fields;
import dev.reckon.engine.analyze.read.Split;
import dev.reckon.engine.analyze.read.SplitReader;
import dev.reckon.engine.analyze.read.TableReader;
import dev.reckon.stats.collect.Share;
import dev.reckon.stats.collect.SummaryCollector;
import dev.reckon.stats.summary.ColumnSummary;
import dev.reckon.stats.summary.Field;
import dev.reckon.stats.summary.Summary;
import java.util.ArrayList;
import java.util.List;

/** Summarizes a split. Partition columns are not read, but taken from the names of folders. */
final class SplitSummarizer {
    /** Not their true number, as a file's summary must not depend on the other files. */
    private static final int USUAL_PARTITIONS = 8;

    private final Source.File source;
    private final Split split;
    private final Share share;
    private final List<Field> fields;
    private final ColumnSummary[] columns;

    /** For one of so many splits of a file. */
    SplitSummarizer(Source.File source, Split split, int splits) {
        this.source = source;
        this.split = split;
        this.fields = Fields.of(source.table());
        this.columns = new ColumnSummary[fields.size()];
        boolean partitioned = !source.table().partitionColumns().isEmpty();
        this.share = new Share(partitioned ? splits * USUAL_PARTITIONS : splits, split.expectedRows());
    }

    Summary summarize(TableReader tables) {
        List<Integer> partitionColumns = source.table().partitionColumns();
        try (SplitReader reader = tables.open(split)) {
            List<Integer> together = new ArrayList<>();
            for (int column = 0; column < columns.length; column++) {
                if (reader.readsPagesOf(column)) {
                    // One at a time, they share a buffer and have the caches to themselves.
                    collect(reader, List.of(column));
                } else if (!partitionColumns.contains(column)) {
                    together.add(column);
                }
            }
            long rows = collect(reader, together);
            for (int column : partitionColumns) {
                columns[column] =
                        SummaryCollector.constant(fields.get(column).type(), source.partitionValue(column), rows);
            }
            return Summary.of(fields, rows, column -> columns[column]);
        }
    }

    /** Returns the number of rows. */
    private long collect(SplitReader reader, List<Integer> chosen) {
        SummaryCollector collector =
                new SummaryCollector(chosen.stream().map(fields::get).toList(), share);
        long rows = reader.read(chosen, (batch, _) -> collector.add(batch));
        Summary summary = collector.finish();
        for (int i = 0; i < chosen.size(); i++) {
            columns[chosen.get(i)] = summary.column(i);
        }
        return rows;
    }
}
