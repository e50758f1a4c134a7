package dev.reckon.engine.analyze;

import dev.reckon.engine.analyze.read.Fields;
import dev.reckon.engine.analyze.read.Split;
import dev.reckon.engine.analyze.read.TableReader;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.catalog.DataFile;
import dev.reckon.engine.catalog.FileTable;
import dev.reckon.stats.collect.SummaryCollector;
import dev.reckon.stats.summary.Summary;
import dev.reckon.stats.value.Value;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rows that are summarized, and go out of date, as one: a file, or a whole table of a database. */
sealed interface Source {
    /** Stays the same when the rows change. */
    String name();

    /** Changes with them. */
    String version();

    long bytes();

    /** Tasks that each summarize some of the rows, in order. */
    List<Callable<Summary>> pieces(TableReader reader);

    /** Whether what was just read is what the version stands for. */
    boolean isUnchanged();

    static List<Source> of(CatalogTable table) {
        return switch (table) {
            case FileTable files ->
                files.files().stream()
                        .<Source>map(file -> new File(files, file, Versions.of(files, file)))
                        .toList();
            case StreamedTable streamed -> List.of(new Streamed(streamed, Versions.of(streamed)));
            default -> List.of();
        };
    }

    /** One file. */
    record File(FileTable table, DataFile file, String version) implements Source {
        @Override
        public String name() {
            return file.name();
        }

        @Override
        public long bytes() {
            return file.fingerprint().size();
        }

        @Override
        public List<Callable<Summary>> pieces(TableReader reader) {
            List<Split> splits = Split.of(table, file);
            return splits.stream()
                    .<Callable<Summary>>map(split -> () -> {
                        Fingerprints.awaitSettled(file);
                        return new SplitSummarizer(this, split, splits.size()).summarize(reader);
                    })
                    .toList();
        }

        @Override
        public boolean isUnchanged() {
            return Fingerprints.isUnchanged(file);
        }

        /** The value of the partition column at this position among the table's columns. */
        @Nullable
        Value partitionValue(int column) {
            Object value = file.partitionValues().get(table.partitionColumns().indexOf(column));
            return value == null
                    ? null
                    : Fields.typeOf(table.columns().get(column).type())
                            .fromJava(value)
                            .orElseThrow();
        }
    }

    /** A table of a database. */
    record Streamed(StreamedTable table, String version) implements Source {
        @Override
        public String name() {
            return table.name();
        }

        @Override
        public long bytes() {
            return 0;
        }

        @Override
        public List<Callable<Summary>> pieces(TableReader reader) {
            return List.of(() -> {
                SummaryCollector collector = new SummaryCollector(Fields.of(table));
                table.read(IntStream.range(0, table.columns().size()).boxed().toList(), collector::add);
                return collector.finish();
            });
        }

        @Override
        public boolean isUnchanged() {
            return true;
        }
    }
}
