package dev.reckon.engine.backend.calcite.operator;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.calcite.linq4j.Enumerable;
import org.jspecify.annotations.Nullable;

/**
 * The rows of some buckets, which other threads take one after another. Those run only a few batches ahead, so memory
 * holds as many buckets as there are threads, whatever their number.
 */
final class Gather extends RowCursor {
    private static final int BATCH_ROWS = 1024;

    private sealed interface Message {}

    private record Batch(List<Object[]> rows) implements Message {}

    private record Done(@Nullable Throwable failure) implements Message {}

    private final Queue<Enumerable<Object[]>> waiting;
    private final BlockingQueue<Message> messages;
    private final List<Thread> producers = new ArrayList<>();
    private Iterator<Object[]> batch = Collections.emptyIterator();
    private int running;
    private volatile boolean closed;

    Gather(List<Enumerable<Object[]>> buckets, int threads) {
        this.waiting = new ConcurrentLinkedQueue<>(buckets);
        this.running = Math.min(threads, buckets.size());
        this.messages = new ArrayBlockingQueue<>(2 * threads);
        for (int i = 0; i < running; i++) {
            producers.add(Thread.ofVirtual().name("reckon-bucket").unstarted(this::produce));
        }
        producers.forEach(Thread::start);
    }

    @Override
    Object @Nullable [] fetch() {
        while (!batch.hasNext() && running > 0) {
            switch (take()) {
                case Batch(List<Object[]> rows) -> batch = rows.iterator();
                case Done(Throwable failure) -> {
                    running--;
                    if (failure != null) {
                        Throwables.throwIfUnchecked(failure);
                        throw new IllegalStateException(failure);
                    }
                }
            }
        }
        return batch.hasNext() ? batch.next() : null;
    }

    @Override
    public void close() {
        closed = true;
        waiting.clear();
        producers.forEach(Thread::interrupt);
        producers.forEach(Uninterruptibles::joinUninterruptibly);
    }

    private Message take() {
        try {
            return messages.take();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Execution.stopped();
        }
    }

    private void produce() {
        Throwable failure = null;
        try {
            for (Enumerable<Object[]> bucket = waiting.poll(); bucket != null; bucket = waiting.poll()) {
                send(bucket);
            }
        } catch (RuntimeException | Error e) {
            failure = e;
        }
        put(new Done(failure));
    }

    private void send(Enumerable<Object[]> bucket) {
        try (Input input = new Input(bucket)) {
            List<Object[]> rows;
            do {
                rows = new ArrayList<>(BATCH_ROWS);
                for (Object[] row; rows.size() < BATCH_ROWS && (row = input.next()) != null; ) {
                    rows.add(row);
                }
            } while (put(new Batch(rows)) && rows.size() == BATCH_ROWS);
        }
    }

    /** Whether anyone still reads. */
    private boolean put(Message message) {
        try {
            if (!closed) {
                messages.put(message);
            }
            return !closed;
        } catch (InterruptedException onClose) {
            return false;
        }
    }
}
