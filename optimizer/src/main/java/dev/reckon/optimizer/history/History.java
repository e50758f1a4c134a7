package dev.reckon.optimizer.history;

import com.google.common.base.Preconditions;
import it.unimi.dsi.fastutil.longs.Long2DoubleLinkedOpenHashMap;
import java.nio.ByteBuffer;
import java.util.OptionalDouble;

/**
 * Measured row counts by {@link Signature}. When it is full, it forgets what was used longest ago. It holds hashes and
 * counts, and no names or values. Threads may share it.
 */
public final class History {
    private static final int ENTRY_BYTES = Long.BYTES + Double.BYTES;

    private final int capacity;
    private final Long2DoubleLinkedOpenHashMap leastRecentFirst = new Long2DoubleLinkedOpenHashMap();

    /** An empty history that keeps at most so many counts. */
    public History(int capacity) {
        Preconditions.checkArgument(capacity > 0, "a history needs room for one count");
        this.capacity = capacity;
    }

    /** The rows that a sub-plan last gave. */
    public synchronized OptionalDouble rows(Signature signature) {
        return signature.repeatable() && leastRecentFirst.containsKey(signature.hash())
                ? OptionalDouble.of(leastRecentFirst.getAndMoveToLast(signature.hash()))
                : OptionalDouble.empty();
    }

    /** Keeps the rows of a sub-plan, unless its next run may give others. */
    public synchronized void record(Signature signature, double rows) {
        if (signature.repeatable()) {
            put(signature.hash(), rows);
        }
    }

    /** Whether nothing is kept. */
    public synchronized boolean isEmpty() {
        return leastRecentFirst.isEmpty();
    }

    /** All that is kept, for {@link #load}. */
    public synchronized byte[] toBytes() {
        ByteBuffer bytes = ByteBuffer.allocate(leastRecentFirst.size() * ENTRY_BYTES);
        leastRecentFirst
                .long2DoubleEntrySet()
                .forEach(entry -> bytes.putLong(entry.getLongKey()).putDouble(entry.getDoubleValue()));
        return bytes.array();
    }

    /** Takes in what {@link #toBytes} gave, as more recent than what is here. */
    public synchronized void load(ByteBuffer bytes) {
        while (bytes.remaining() >= ENTRY_BYTES) {
            put(bytes.getLong(), bytes.getDouble());
        }
    }

    private void put(long hash, double rows) {
        leastRecentFirst.putAndMoveToLast(hash, rows);
        if (leastRecentFirst.size() > capacity) {
            leastRecentFirst.removeFirstDouble();
        }
    }
}
