package dev.reckon.optimizer.planning;

import com.google.common.base.Throwables;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.metadata.JaninoRelMetadataProvider;
import org.apache.calcite.rel.metadata.RelMetadataQuery;

/** Gives work that recurses over a deep tree a thread whose stack holds it, whatever the caller's does. */
public final class LargeStack {
    /** A plan of so few operators fits any stack, unless an expression is deep. */
    private static final int FEW_OPERATORS = 200;

    /** Address space only: pages are committed as they are touched. */
    private static final long STACK_BYTES = 512L << 20;

    private static final ScopedValue<Boolean> IN_USE = ScopedValue.newInstance();

    private LargeStack() {}

    /** Does some work on a plan. */
    public static <T> T callOn(RelNode plan, Supplier<T> work) {
        int operators = 0;
        Deque<RelNode> pending = new ArrayDeque<>(List.of(plan));
        while (!pending.isEmpty() && ++operators <= FEW_OPERATORS) {
            pending.addAll(pending.pop().getInputs());
        }
        return call(operators > FEW_OPERATORS, work);
    }

    /** Does some work. Unless it is likely to go deep, it is first tried without the start of a thread. */
    public static <T> T call(boolean likelyDeep, Supplier<T> work) {
        if (IN_USE.isBound()) {
            return work.get();
        }
        if (likelyDeep) {
            return onNewThread(work);
        }
        try {
            return work.get();
        } catch (StackOverflowError e) {
            return onNewThread(work);
        }
    }

    private static <T> T onNewThread(Supplier<T> work) {
        JaninoRelMetadataProvider metadata = RelMetadataQuery.THREAD_PROVIDERS.get();
        FutureTask<T> task = new FutureTask<>(() -> {
            RelMetadataQuery.THREAD_PROVIDERS.set(metadata);
            return ScopedValue.where(IN_USE, true).call(work::get);
        });
        Thread thread = Thread.ofPlatform()
                .name("reckon-large-stack")
                .daemon()
                .stackSize(STACK_BYTES)
                .start(task);
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    return task.get();
                } catch (InterruptedException e) {
                    interrupted = true;
                    thread.interrupt();
                }
            }
        } catch (ExecutionException e) {
            Throwables.throwIfUnchecked(Objects.requireNonNullElse(e.getCause(), e));
            throw new IllegalStateException(e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
