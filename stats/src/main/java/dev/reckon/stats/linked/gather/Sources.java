package dev.reckon.stats.linked.gather;

import com.google.common.base.Throwables;
import com.google.common.collect.Maps;
import dev.reckon.stats.TableName;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.Function;

/** The tables of one group, which each pass works through side by side. */
final class Sources {
    private final Map<TableName, SampleSource> sources;
    private final Executor executor;

    Sources(Manifest manifest, Collection<SampleSource> all, Executor executor) {
        this.sources = Maps.filterKeys(Maps.uniqueIndex(all, SampleSource::name), manifest.tables()::containsKey);
        this.executor = executor;
    }

    SampleSource get(TableName table) {
        return Objects.requireNonNull(sources.get(table));
    }

    /** Works out something for every table, and gives it by the table's name. */
    <T> Function<TableName, T> forEach(Function<SampleSource, T> work) {
        Map<TableName, CompletableFuture<T>> results = new LinkedHashMap<>();
        sources.forEach(
                (name, source) -> results.put(name, CompletableFuture.supplyAsync(() -> work.apply(source), executor)));
        try {
            CompletableFuture.allOf(results.values().toArray(CompletableFuture[]::new))
                    .join();
        } catch (CompletionException e) {
            Throwables.throwIfUnchecked(Objects.requireNonNull(e.getCause()));
            throw e;
        }
        return table -> Objects.requireNonNull(results.get(table)).join();
    }
}
