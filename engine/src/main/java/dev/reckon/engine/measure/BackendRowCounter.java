package dev.reckon.engine.measure;

import dev.reckon.engine.backend.Backend;
import dev.reckon.engine.backend.Rows;
import dev.reckon.optimizer.probe.RowCounter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.ImmutableBitSet;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts rows by running {@code COUNT(*)} over each plan, which every back end can do. */
final class BackendRowCounter implements RowCounter {
    private static final Logger LOG = LoggerFactory.getLogger(BackendRowCounter.class);
    private static final long CANCEL_CHECK_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    private final Backend backend;
    private final BooleanSupplier cancelled;

    BackendRowCounter(Backend backend, BooleanSupplier cancelled) {
        this.backend = backend;
        this.cancelled = cancelled;
    }

    @Override
    public List<OptionalLong> count(List<RelNode> plans, Duration deadline) {
        long end = System.nanoTime() + deadline.toNanos();
        List<Rows> cursors = new ArrayList<>();
        try {
            List<Future<Long>> counts =
                    plans.stream().map(plan -> start(plan, cursors)).toList();
            return counts.stream().map(count -> await(count, end)).toList();
        } finally {
            cursors.forEach(Rows::cancel);
        }
    }

    /** The plan is translated on this thread, as Calcite's nodes are not safe to share, and runs on its own. */
    private Future<Long> start(RelNode plan, List<Rows> cursors) {
        try {
            Rows rows = backend.run(countOf(plan));
            cursors.add(rows);
            FutureTask<Long> count = new FutureTask<>(
                    () -> (Long) Objects.requireNonNull(rows.toList().getFirst().getFirst()));
            // A native engine would pin a virtual thread, and so run no more queries at once than there are cores.
            Thread.ofPlatform().daemon().name("reckon-count").start(count);
            return count;
        } catch (RuntimeException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    private OptionalLong await(Future<Long> count, long end) {
        while (!cancelled.getAsBoolean()) {
            long left = end - System.nanoTime();
            try {
                return OptionalLong.of(count.get(Math.min(left, CANCEL_CHECK_NANOS), TimeUnit.NANOSECONDS));
            } catch (TimeoutException _) {
                if (left <= CANCEL_CHECK_NANOS) {
                    return OptionalLong.empty();
                }
            } catch (ExecutionException e) {
                LOG.debug("Could not count the rows of a sub-plan", e.getCause());
                return OptionalLong.empty();
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
                break;
            }
        }
        throw new CancellationException("The query was cancelled");
    }

    private static RelNode countOf(RelNode plan) {
        AggregateCall count = AggregateCall.create(
                SqlStdOperatorTable.COUNT,
                false,
                false,
                false,
                List.of(),
                List.of(),
                -1,
                null,
                RelCollations.EMPTY,
                plan.getCluster().getTypeFactory().createSqlType(SqlTypeName.BIGINT),
                "row_count");
        return LogicalAggregate.create(plan, List.of(), ImmutableBitSet.of(), null, List.of(count));
    }
}
