package dev.reckon.optimizer.fetch;

import dev.reckon.stats.Attachment;
import dev.reckon.stats.Partition;
import dev.reckon.stats.StatisticsProvider;
import dev.reckon.stats.StatisticsRequest;
import dev.reckon.stats.TableName;
import dev.reckon.stats.TableStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One query's calls to the provider about one table. Each is made once, on the executor, however many scans need it.
 * Only {@link #statistics(List)} may be called from a thread other than the planning one.
 */
final class TableFetch {
    private final TableName name;
    private final Set<String> columns;
    private final StatisticsProvider provider;
    private final Executor executor;
    private final Map<Optional<List<String>>, CompletableFuture<Optional<TableStatistics>>> statistics =
            new ConcurrentHashMap<>(2);
    private final Map<Attachment<?>, CompletableFuture<Optional<?>>> attachments = new HashMap<>(2);
    private @Nullable CompletableFuture<List<Partition>> partitions;

    TableFetch(TableName name, Set<String> columns, StatisticsProvider provider, Executor executor) {
        this.name = name;
        this.columns = columns;
        this.provider = provider;
        this.executor = executor;
    }

    TableName name() {
        return name;
    }

    CompletableFuture<List<Partition>> partitions() {
        if (partitions == null) {
            partitions = start(() -> provider.partitions(name, columns));
        }
        return partitions;
    }

    /** Of the whole table. */
    CompletableFuture<Optional<TableStatistics>> statistics() {
        return request(Optional.empty());
    }

    /** Of some partitions. */
    CompletableFuture<Optional<TableStatistics>> statistics(List<Partition> chosen) {
        return request(Optional.of(chosen.stream().map(Partition::id).toList()));
    }

    CompletableFuture<Optional<?>> attachment(Attachment<?> attachment) {
        return attachments.computeIfAbsent(attachment, _ -> start(() -> provider.attachment(name, attachment)));
    }

    private CompletableFuture<Optional<TableStatistics>> request(Optional<List<String>> ids) {
        return statistics.computeIfAbsent(
                ids, _ -> start(() -> provider.statistics(new StatisticsRequest(name, columns, ids))));
    }

    private <T> CompletableFuture<T> start(Supplier<T> call) {
        try {
            return CompletableFuture.supplyAsync(call, executor);
        } catch (RejectedExecutionException full) {
            return CompletableFuture.failedFuture(full);
        }
    }
}
