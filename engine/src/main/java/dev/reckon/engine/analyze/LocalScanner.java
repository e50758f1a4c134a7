package dev.reckon.engine.analyze;

import com.google.common.collect.Maps;
import com.google.common.util.concurrent.Futures;
import dev.reckon.engine.analyze.read.Bundle;
import dev.reckon.engine.analyze.read.BundleReader;
import dev.reckon.engine.analyze.read.Fields;
import dev.reckon.engine.analyze.read.Split;
import dev.reckon.engine.analyze.read.SplitReader;
import dev.reckon.engine.analyze.read.TableReader;
import dev.reckon.engine.analyze.read.Workers;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.catalog.DataFile;
import dev.reckon.engine.catalog.FileTable;
import dev.reckon.engine.catalog.Fingerprints;
import dev.reckon.stats.collect.Piece;
import dev.reckon.stats.collect.PieceSummarizer;
import dev.reckon.stats.collect.SummaryCollector;
import dev.reckon.stats.linked.gather.Pass;
import dev.reckon.stats.linked.gather.RowCollector;
import dev.reckon.stats.summary.Field;
import dev.reckon.stats.summary.Summary;
import dev.reckon.stats.vector.Batch;
import dev.reckon.stats.vector.ColumnVector;
import dev.reckon.stats.vector.VectorBuilder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/** Reads local files and the tables of a database, in this process. */
record LocalScanner(TableReader reader) implements Scanner {
    @Override
    public boolean reads(CatalogTable table) {
        return table instanceof FileTable || table instanceof StreamedTable;
    }

    @Override
    public Summaries summarize(CatalogTable table, List<Source> sources, Workers workers) {
        Queued queued = new Queued(new ArrayDeque<>());
        if (table instanceof FileTable files) {
            long tableBytes = files.files().stream()
                    .mapToLong(file -> file.fingerprint().size())
                    .sum();
            for (Bundle bundle : Bundle.of(files, filesOf(files, sources))) {
                int first = queued.readings.size();
                List<Source> bundled =
                        sources.subList(first, first + bundle.files().size());
                queued.readings.addAll(
                        bundle.isOneFile()
                                ? List.of(start(
                                        files, bundle.files().getFirst(), bundled.getFirst(), tableBytes, workers))
                                : start(bundle, bundled, workers));
            }
        } else {
            Future<Summary> whole = workers.submit(() -> summarize((StreamedTable) table));
            queued.readings.add(new Reading(new ArrayDeque<>(List.of(whole)), 0, () -> true));
        }
        return queued;
    }

    @Override
    public <C extends RowCollector> C collect(
            CatalogTable table, List<Source> sources, List<Integer> columns, Pass<C> pass) {
        if (table instanceof FileTable files) {
            return collectFiles(files, sources, columns, pass);
        }
        C collector = pass.newCollector();
        long[] rowsRead = {0};
        ((StreamedTable) table).read(columns, batch -> {
            collector.add(batch, table.name(), rowsRead[0]);
            rowsRead[0] += batch.size();
        });
        return collector;
    }

    private <C extends RowCollector> C collectFiles(
            FileTable table, List<Source> sources, List<Integer> columns, Pass<C> pass) {
        C ofKept = pass.newCollector();
        List<Source> unread = new ArrayList<>();
        for (Source source : sources) {
            if (!replay(table, source, columns, ofKept)) {
                unread.add(source);
            }
        }
        List<C> collectors = new ArrayList<>();
        reader.read(table, filesOf(table, unread), columns, () -> new Feed<>(pass.newCollector()))
                .forEach(feed -> collectors.add(feed.collector()));
        if (unread.size() < sources.size() || collectors.isEmpty()) {
            collectors.add(ofKept);
        }
        C merged = collectors.removeFirst();
        collectors.forEach(other -> merged.merge(other.encode()));
        return merged;
    }

    private boolean replay(CatalogTable table, Source source, List<Integer> columns, RowCollector collector) {
        Map<Integer, ColumnVector> constants = new HashMap<>();
        for (int column : Source.partitionColumnsOf(table)) {
            VectorBuilder row =
                    new VectorBuilder(Fields.typeOf(table.columns().get(column).type()));
            row.add(source.constant(table, column));
            constants.put(column, row.build());
        }
        return reader.kept().replay(source.name(), source.version(), columns, constants, collector);
    }

    private Reading start(FileTable table, DataFile file, Source source, long tableBytes, Workers workers) {
        List<Split> splits = Split.of(table, file);
        PieceSummarizer summarizer = new PieceSummarizer(Fields.of(table), source.constantsIn(table), splits.size());
        long fileRows = splits.stream().mapToLong(Split::expectedRows).sum();
        double tableRows = (double) fileRows * tableBytes / source.bytes();
        Queue<Future<Summary>> pieces = new ArrayDeque<>(splits.size());
        for (Split split : splits) {
            pieces.add(workers.submit(() -> {
                Fingerprints.awaitSettled(file);
                try (SplitReader rows = reader.open(split)) {
                    Piece piece = split.rowGroups().isEmpty()
                            ? keeping(source, rows)
                            : reader.kept().shortlisting(source.version(), fileRows, tableRows, split, rows);
                    Summary summary = summarizer.summarize(piece, split.expectedRows());
                    return splits.size() == 1 ? summary.asStored() : summary;
                }
            }));
        }
        return new Reading(pieces, source.bytes() / splits.size(), () -> Fingerprints.isUnchanged(file));
    }

    private List<Reading> start(Bundle bundle, List<Source> sources, Workers workers) {
        Future<List<Summary>> summaries = workers.submit(() -> summarize(bundle, sources));
        List<Reading> readings = new ArrayList<>();
        for (DataFile file : bundle.files()) {
            int place = readings.size();
            Future<Summary> whole = Futures.lazyTransform(summaries, all -> all.get(place));
            readings.add(new Reading(
                    new ArrayDeque<>(List.of(whole)), file.fingerprint().size(), () -> Fingerprints.isUnchanged(file)));
        }
        return readings;
    }

    private List<Summary> summarize(Bundle bundle, List<Source> sources) {
        for (DataFile file : bundle.files()) {
            Fingerprints.awaitSettled(file);
        }
        List<Field> fields = Fields.of(bundle.table());
        List<Summary> summaries = new ArrayList<>();
        try (BundleReader rows = reader.open(bundle)) {
            for (Source source : sources) {
                summaries.add(new PieceSummarizer(fields, source.constantsIn(bundle.table()), 1)
                        .summarize(keeping(source, rows), 0)
                        .asStored());
            }
        }
        return summaries;
    }

    private Piece keeping(Source source, Piece file) {
        return reader.kept().keeping(source.version(), source.bytes(), file);
    }

    private static Summary summarize(StreamedTable table) {
        SummaryCollector collector = new SummaryCollector(Fields.of(table));
        table.read(IntStream.range(0, table.columns().size()).boxed().toList(), collector::add);
        return collector.finish();
    }

    private static List<DataFile> filesOf(FileTable table, List<Source> sources) {
        Map<String, DataFile> byName = Maps.uniqueIndex(table.files(), DataFile::name);
        return sources.stream()
                .map(source -> Objects.requireNonNull(byName.get(source.name())))
                .toList();
    }

    /** The pieces of one source, in order. */
    private record Reading(Queue<Future<Summary>> pieces, long bytesPerPiece, BooleanSupplier unchanged) {
        Summary awaitPiece(LongConsumer bytesRead) {
            Summary piece = Workers.await(pieces.remove());
            bytesRead.accept(bytesPerPiece);
            return piece;
        }
    }

    private record Queued(Queue<Reading> readings) implements Summaries {
        @Override
        public Summarized next(LongConsumer bytesRead) {
            Reading reading = readings.element();
            Summary summary = reading.awaitPiece(bytesRead);
            while (!reading.pieces.isEmpty()) {
                summary = summary.followedBy(reading.awaitPiece(bytesRead));
            }
            return new Summarized(summary, readings.remove().unchanged.getAsBoolean());
        }

        @Override
        public void cancel() {
            readings.forEach(reading -> reading.pieces.forEach(piece -> piece.cancel(false)));
        }
    }

    private record Feed<C extends RowCollector>(C collector) implements TableReader.Sink {
        @Override
        public void accept(DataFile file, long firstRow, Batch batch) {
            collector.add(batch, file.name(), firstRow);
        }
    }
}
