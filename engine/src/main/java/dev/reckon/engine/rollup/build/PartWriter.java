package dev.reckon.engine.rollup.build;

import com.google.common.io.MoreFiles;
import dev.reckon.engine.backend.Backend;
import dev.reckon.engine.backend.Rows;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.engine.rollup.level.Definition;
import dev.reckon.engine.rollup.level.Level;
import dev.reckon.engine.rollup.store.LevelTable;
import dev.reckon.engine.rollup.store.Part;
import dev.reckon.engine.rollup.store.RollupFolder;
import dev.reckon.optimizer.interpret.range.ValueSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs plans, and stores their rows as new parts. */
record PartWriter(Backend backend, EmbeddedDuckDb duckDb, RollupFolder.Writer folder, Definition definition) {
    /** About the most that a refresh copies for the sake of one changed bucket. */
    static final int ROWS_OF_A_PART = 1_000_000;

    /** The parts, each of a stretch of time, so that a scan or a refresh can pass over most of them. */
    List<Part> write(Plan plan, Level level) throws IOException {
        Plan sorted = definition.time() == null ? plan : plan.sortedByFirstField();
        Path exported = folder.newPath();
        List<Path> folders = !level.holdsSketches() && backend.export(sorted.rel(), exported, ROWS_OF_A_PART)
                ? takeApart(exported)
                : copy(sorted, level);
        List<Part> parts = new ArrayList<>();
        for (Path written : folders) {
            parts.add(describe(written, level));
        }
        parts.removeIf(part -> part.rows() == 0);
        return parts;
    }

    private List<Path> takeApart(Path exported) throws IOException {
        List<Path> folders = new ArrayList<>();
        for (Path file : MoreFiles.listFiles(exported)) {
            if (MoreFiles.getFileExtension(file).equals("parquet")) {
                folders.add(Files.createDirectory(folder.newPath()));
                Files.move(file, folders.getLast().resolve(Part.ROWS));
            }
        }
        return folders;
    }

    private List<Path> copy(Plan plan, Level level) throws IOException {
        RowWriter writer = new RowWriter(duckDb, level);
        List<Path> folders = new ArrayList<>();
        try (Rows rows = backend.run(plan.rel())) {
            for (boolean more = rows.next(); more; more = writer.write(rows, folders.getLast())) {
                folders.add(Files.createDirectory(folder.newPath()));
            }
        }
        return folders;
    }

    private Part describe(Path written, Level level) throws IOException {
        Part unread = new Part(String.valueOf(written.getFileName()), 0, ValueSet.ALL, Part.seal(written));
        LevelTable table = new LevelTable(folder.path(), definition, level, List.of(unread));
        Survey.Span span = new Survey(backend, duckDb).span(table, definition.time());
        return new Part(unread.folder(), span.rows(), span.times(), unread.files());
    }
}
