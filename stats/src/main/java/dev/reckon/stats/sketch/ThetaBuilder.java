package dev.reckon.stats.sketch;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.apache.datasketches.common.Util.DEFAULT_UPDATE_SEED;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.apache.datasketches.common.Family;
import org.apache.datasketches.hash.MurmurHash3;
import org.apache.datasketches.theta.HashIterator;
import org.apache.datasketches.theta.ThetaSketch;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the least hashes. A stored sketch has them in order, so a merge reads it only as far as they are small.
 * DataSketches' own union takes several times as long for each hash that it already has, and most are such.
 */
final class ThetaBuilder extends SketchBuilder {
    private static final int FAMILY_BYTE = 2;
    private static final int FIRST_READ = 4;
    private static final int LONGEST_READ = 64;

    private final LeastHashes hashes;

    /** Hashes pass through this, as buckets do in {@link HllBuckets}. */
    private long[] window = {};

    ThetaBuilder(int entries) {
        super(SketchFamily.THETA);
        hashes = new LeastHashes(entries);
    }

    /** A view, which unpacks a compressed sketch's hashes eight at a time. Only the rare alpha sketch has none. */
    static ThetaSketch read(MemorySegment bytes) {
        if (bytes.get(JAVA_BYTE, FAMILY_BYTE) == Family.ALPHA.getID()) {
            return ThetaSketch.heapify(bytes);
        }
        ThetaSketch sketch = ThetaSketch.wrap(bytes);
        Objects.checkFromIndexSize(0, sketch.getCurrentBytes(), bytes.byteSize());
        Objects.checkIndex(sketch.getRetainedEntries(), bytes.byteSize() * Byte.SIZE);
        if (!sketch.isEmpty()) {
            CompactHeader.checkSeed(bytes);
        }
        return sketch;
    }

    @Override
    void addLong(long value, long summand) {
        hashes.add(MurmurHash3.hash(value, DEFAULT_UPDATE_SEED)[0] >>> 1);
    }

    @Override
    void addBytes(ByteBuffer value, long summand) {
        if (value.hasRemaining()) {
            hashes.add(MurmurHash3.hash(value, DEFAULT_UPDATE_SEED)[0] >>> 1);
        }
    }

    @Override
    void mergeChecked(MemorySegment sketch) {
        if (CompactHeader.hasOurVersion(sketch) && sketch.get(JAVA_BYTE, FAMILY_BYTE) == Family.COMPACT.getID()) {
            mergeCompact(sketch);
            return;
        }
        ThetaSketch other = read(sketch);
        if (!other.isEmpty()) {
            hashes.lowerTheta(other.getThetaLong());
            HashIterator each = other.iterator();
            for (boolean more = true; more && each.next(); ) {
                more = hashes.add(each.get()) || !other.isOrdered();
            }
        }
    }

    /** Often the first hash is already too large, so reads start short. */
    private void mergeCompact(MemorySegment sketch) {
        CompactHeader header = CompactHeader.read(sketch);
        Objects.checkFromIndexSize(header.start(), (long) header.count() * Long.BYTES, sketch.byteSize());
        hashes.lowerTheta(header.theta());
        window = window.length == 0 ? new long[LONGEST_READ] : window;
        for (int done = 0; done < header.count(); ) {
            int count = Math.min(header.count() - done, Math.clamp(done, FIRST_READ, LONGEST_READ));
            MemorySegment.copy(sketch, CompactHeader.LONG, header.start() + (long) done * Long.BYTES, window, 0, count);
            for (int i = 0; i < count; i++) {
                if (!hashes.add(window[i]) && header.ordered()) {
                    return;
                }
            }
            done += count;
        }
    }

    @Override
    public byte @Nullable [] toBytes() {
        long[] least = hashes.sorted();
        if (least.length == 0 && hashes.theta() == Long.MAX_VALUE) {
            return null;
        }
        return CompactHeader.write(
                Family.COMPACT,
                least.length,
                hashes.theta(),
                Long.BYTES,
                out -> out.asLongBuffer().put(least));
    }
}
