package dev.reckon.stats.sketch;

import static org.apache.datasketches.common.Util.DEFAULT_UPDATE_SEED;

import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.datasketches.common.QuickSelect;
import org.apache.datasketches.hash.MurmurHash3;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the least hashes, each with a sum. DataSketches' own union takes only sketches on the heap, and lets a sum
 * overflow in silence.
 */
final class TupleBuilder extends SketchBuilder {
    private final int entries;
    private final Long2LongOpenHashMap sums = new Long2LongOpenHashMap(0);
    private long theta = Long.MAX_VALUE;

    TupleBuilder(int entries) {
        super(SketchFamily.TUPLE);
        this.entries = entries;
    }

    @Override
    void addLong(long value, long summand) {
        addValue(MurmurHash3.hash(value, DEFAULT_UPDATE_SEED)[0], summand);
    }

    @Override
    void addBytes(ByteBuffer value, long summand) {
        if (value.hasRemaining()) {
            addValue(MurmurHash3.hash(value, DEFAULT_UPDATE_SEED)[0], summand);
        }
    }

    @Override
    void mergeChecked(MemorySegment sketch) {
        TupleView other = TupleView.of(sketch).requireSums();
        theta = Math.min(theta, other.theta());
        for (int entry = 0; entry < other.count(); entry++) {
            long hash = other.hash(entry);
            if (hash < theta) {
                addHash(hash, other.sum(entry));
            } else if (other.ordered()) {
                break;
            }
        }
    }

    /** Not by way of bytes, since a part's sum may be out of range where the whole is not. */
    @Override
    public void merge(SketchBuilder other) {
        TupleBuilder part = (TupleBuilder) other;
        theta = Math.min(theta, part.theta);
        // In the order of the other's table, the entries would pile up in one stretch of ours.
        for (long hash : part.sortedHashes()) {
            addHash(hash, part.sums.get(hash));
        }
    }

    @Override
    public byte @Nullable [] toBytes() {
        trim();
        if (sums.isEmpty() && theta == Long.MAX_VALUE) {
            return null;
        }
        return TupleView.write(sortedHashes(), sums::get, theta);
    }

    private long[] sortedHashes() {
        long[] hashes = sums.keySet().toLongArray();
        Arrays.sort(hashes);
        return hashes;
    }

    private void addValue(long signedHash, long summand) {
        TupleView.checkRange(summand);
        addHash(signedHash >>> 1, summand);
    }

    private void addHash(long hash, long summand) {

        if (hash < theta) {
            sums.addTo(hash, summand);
            if (sums.size() >= entries + entries / 2) {
                trim();
            }
        }
    }

    private void trim() {
        if (sums.size() > entries) {
            long[] hashes = sums.keySet().toLongArray();
            theta = Math.min(theta, QuickSelect.select(hashes, 0, hashes.length - 1, entries));
        }
        sums.keySet().removeIf((long hash) -> hash >= theta);
    }
}
