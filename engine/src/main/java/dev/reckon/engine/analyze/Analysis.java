package dev.reckon.engine.analyze;

import dev.reckon.engine.analyze.read.TableReader;
import dev.reckon.engine.analyze.read.Workers;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.stats.store.Store;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** One run over several tables, whose reading shares the workers. A table that fails does not stop the others. */
final class Analysis {
    private final List<TableAnalysis> tables;
    private final Progress progress;
    private final long totalBytes;
    private final Map<String, ReckonException> failures = new LinkedHashMap<>();
    private long doneBytes;

    Analysis(List<TableAnalysis> tables, Progress progress) {
        this.tables = tables;
        this.progress = progress;
        this.totalBytes = tables.stream()
                .flatMap(table -> table.outdated().stream())
                .mapToLong(Source::bytes)
                .sum();
    }

    /** Hands over each table's new file, and returns the failures by the names of their tables. */
    Map<String, ReckonException> run(
            TableReader reader,
            Store catalogStore,
            Function<String, Volumes> volumes,
            BiConsumer<TableAnalysis, SummaryFile> analyzed) {
        reader.kept().clear();
        try (Workers workers = reader.workers()) {
            for (TableAnalysis table : tables) {
                attempt(table, catalogStore, () -> table.start(workers));
            }
            for (TableAnalysis table : tables) {
                String name = table.table().name();
                attempt(table, catalogStore, () -> {
                    advance(name, 0);
                    analyzed.accept(
                            table,
                            table.finish(catalogStore.child(name), volumes.apply(name), bytes -> advance(name, bytes)));
                });
            }
        }
        if (totalBytes > doneBytes) {
            advance(tables.getLast().table().name(), totalBytes - doneBytes);
        }
        return failures;
    }

    private interface Step {
        void run() throws IOException;
    }

    private void attempt(TableAnalysis table, Store store, Step step) {
        String name = table.table().name();
        try {
            if (!failures.containsKey(name)) {
                step.run();
            }
        } catch (ReckonException e) {
            Workers.checkInterrupt();
            failures.put(name, e);
            table.cancel();
        } catch (IOException e) {
            // An interrupt closes the file, and says nothing of the table.
            Workers.checkInterrupt();
            failures.put(name, CatalogStatistics.cannotWrite(store, e));
            table.cancel();
        }
    }

    private void advance(String table, long bytes) {
        doneBytes += bytes;
        if (totalBytes > 0) {
            progress.update(table, doneBytes, totalBytes);
        }
    }
}
