package dev.reckon.spark.analyze;

import dev.reckon.engine.analyze.Scanner;
import dev.reckon.engine.analyze.Source;
import dev.reckon.engine.analyze.read.Fields;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.spark.catalog.FilesTable;
import dev.reckon.stats.collect.PieceSummarizer;
import dev.reckon.stats.linked.gather.Pass;
import dev.reckon.stats.linked.gather.RowCollector;
import dev.reckon.stats.summary.Field;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaPairRDD;
import scala.Tuple2;

/** The jobs that read a table's files. */
record FileJobs(CatalogTable table, FilesTable files) implements TableJobs {
    @Override
    public Jobs jobs() {
        return new Jobs(files.fileSet().spark());
    }

    @Override
    public List<Scanner.Summarized> summarize(List<Source> sources) {
        List<Field> fields = Fields.of(table);
        SummaryBytes summaries = new SummaryBytes(fields);
        List<FilePiece> pieces = FilePiece.of(table, files, sources);
        files.awaitSettled(sources);
        List<byte[]> encoded = jobs().run(() -> {
            PieceReader reader = PieceReader.of(
                    files, IntStream.range(0, fields.size()).boxed().toList(), false);
            JavaPairRDD<Long, byte[]> ofPieces = jobs().tasks(
                            FilePiece.tasks(pieces, jobs().cores()),
                            (_, task) -> task.stream()
                                    .map(piece -> new Tuple2<>(piece.key(), summarize(piece, fields, reader)))
                                    .toList());
            return pieces.size() == sources.size()
                    ? ofPieces
                    : Jobs.mergeRuns(
                            ofPieces,
                            FilePiece.MOST_PER_FILE,
                            Math.min(sources.size(), jobs().cores()),
                            summaries::concatenate);
        });
        List<Boolean> unchanged = files.areUnchanged(sources);
        return IntStream.range(0, sources.size())
                .mapToObj(i -> new Scanner.Summarized(summaries.read(encoded.get(i)), unchanged.get(i)))
                .toList();
    }

    @Override
    public JavaPairRDD<Long, byte[]> collect(List<Source> sources, List<Integer> columns, Pass<?> pass) {
        List<FilePiece> pieces = FilePiece.of(table, files, sources);
        PieceReader reader = PieceReader.of(files, columns, pieces.size() > sources.size());
        return jobs().tasks(FilePiece.tasks(pieces, jobs().cores()), (number, task) -> {
            RowCollector collector = pass.newCollector();
            task.forEach(piece -> reader.open(piece)
                    .read(columns, (batch, firstRow) -> collector.add(batch, piece.name(), firstRow)));
            return List.of(new Tuple2<>(number, collector.encode()));
        });
    }

    private static byte[] summarize(FilePiece piece, List<Field> fields, PieceReader reader) {
        return SummaryBytes.of(
                new PieceSummarizer(fields, piece.constants(), piece.pieces()).summarize(reader.open(piece), 0));
    }
}
