package dev.reckon.stats.linked.gather;

import dev.reckon.stats.linked.Link;
import dev.reckon.stats.linked.Packer;
import dev.reckon.stats.linked.Unpacker;
import dev.reckon.stats.vector.Hashes;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Numbers the keys of a domain that are counted: those that are kept, and then those that sampled rows hold. */
final class TrackedKeys {
    private final KeyWeights weights;
    private final long[] keys;
    private final List<double[]> positions;
    private final Long2IntMap numbers;
    private final int kept;

    private TrackedKeys(KeyWeights weights, long[] keys, List<double[]> positions) {
        this.weights = weights;
        this.keys = keys;
        this.positions = positions;
        numbers = new Long2IntOpenHashMap(keys, IntStream.range(0, keys.length).toArray());
        numbers.defaultReturnValue(Link.NULL_KEY);
        kept = (int) Arrays.stream(keys).filter(weights::keeps).count();
    }

    /** Tracks the keys of a map, which gives their {@link KeyReader#position positions} in so many columns. */
    static TrackedKeys of(KeyWeights weights, Long2ObjectMap<double[]> found, int columns) {
        long[] keys = found.keySet().toLongArray();
        long[] order = Arrays.stream(keys)
                .map(key -> (weights.keeps(key) ? 0L : KeyWeights.LEVELS) - weights.level(key))
                .toArray();
        LongArrays.radixSort(order, keys);
        List<double[]> positions = IntStream.range(0, columns)
                .mapToObj(column -> Arrays.stream(keys)
                        .mapToDouble(key -> found.get(key)[column])
                        .toArray())
                .toList();
        return new TrackedKeys(weights, keys, positions);
    }

    KeyWeights weights() {
        return weights;
    }

    int size() {
        return keys.length;
    }

    /** How many are kept. */
    int kept() {
        return kept;
    }

    long key(int number) {
        return keys[number];
    }

    /** The number of a key, or {@link Link#NULL_KEY} if it is NULL or not tracked. */
    int numberOf(long key) {
        return numbers.get(key);
    }

    /** For each column of the key, the position of every tracked key. */
    List<double[]> positions() {
        return positions;
    }

    double[] position(int number) {
        return positions.stream().mapToDouble(column -> column[number]).toArray();
    }

    float[] keptChances() {
        float[] chances = new float[kept];
        for (int number = 0; number < kept; number++) {
            chances[number] = (float) weights.chance(keys[number]);
        }
        return chances;
    }

    /** Tells this numbering from any other. */
    long stamp() {
        return Arrays.stream(keys).reduce(weights.seed(), Hashes::combine);
    }

    /** Only the levels of tracked keys are written. Any other key was not kept, and a lower level won't keep it. */
    void writeTo(Packer out) {
        out.number(weights.seed()).real(weights.lightChance()).real(weights.keys());
        out.longs(keys).ints(Arrays.stream(keys).mapToInt(weights::level).toArray());
        out.list(positions, out::reals);
    }

    static TrackedKeys read(Unpacker in) {
        Long2IntMap levels = new Long2IntOpenHashMap();
        KeyWeights weights = new KeyWeights(in.number(), levels, in.real(), in.real());
        long[] keys = in.longs();
        int[] keyLevels = in.ints();
        for (int number = 0; number < keys.length; number++) {
            levels.put(keys[number], keyLevels[number]);
        }
        return new TrackedKeys(weights, keys, in.list(in::reals));
    }
}
