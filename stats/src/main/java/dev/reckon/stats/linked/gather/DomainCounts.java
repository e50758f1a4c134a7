package dev.reckon.stats.linked.gather;

import dev.reckon.stats.linked.Link;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The tracked keys of a domain, and their rows in each member: those just counted and those carried over. */
final class DomainCounts {
    private final TrackedKeys keys;
    private final List<float[]> counts = new ArrayList<>();
    private final List<double[]> traits = new ArrayList<>();

    /**
     * One member's counts.
     *
     * @param counted in the partitions that were just read
     * @param carried in the others, by the earlier numbering
     */
    record Member(Long2ObjectMap<KeyCounter.Tally> counted, Optional<float[]> carried) {}

    DomainCounts(KeyWeights weights, int columns, LongSet wanted, List<Member> members, Optional<TrackedKeys> earlier) {
        keys = TrackedKeys.of(weights, positions(wanted, members, earlier, columns), columns);
        int[] earlierNumbers =
                earlier.map(before -> earlierNumbers(before, members)).orElse(new int[0]);
        for (Member member : members) {
            float[] rows = new float[keys.size()];
            member.counted.forEach((key, tally) -> rows[keys.numberOf(key)] = (float) tally.rows);
            member.carried.ifPresent(carried -> {
                for (int number = 0; number < rows.length; number++) {
                    rows[number] += earlierNumbers[number] == Link.NULL_KEY ? 0 : carried[earlierNumbers[number]];
                }
            });
            counts.add(rows);
            double[] trait = new double[rows.length];
            Arrays.setAll(trait, number -> rows[number]);
            traits.add(trait);
        }
        traits.addAll(keys.positions());
    }

    private static Long2ObjectMap<double[]> positions(
            LongSet wanted, List<Member> members, Optional<TrackedKeys> earlier, int columns) {
        Long2ObjectMap<double[]> positions = new Long2ObjectOpenHashMap<>(wanted.size());
        wanted.forEach(key -> positions.put(
                key,
                earlier.filter(before -> before.numberOf(key) != Link.NULL_KEY)
                        .map(before -> before.position(before.numberOf(key)))
                        .orElseGet(() -> new double[columns])));
        members.forEach(member -> member.counted.forEach((key, tally) -> positions.put((long) key, tally.position)));
        return positions;
    }

    /**
     * Where each key's earlier counts are. A newly kept key had no rows, or it would have been kept then. A key that
     * only a newly sampled row brings in was never counted, and reading all the other partitions again for it would
     * undo the refresh: it borrows from a light kept key of the rows just read, which are a fair sample of its like.
     */
    private int[] earlierNumbers(TrackedKeys before, List<Member> members) {
        IntArrayList donors = new IntArrayList();
        for (int number = 0; number < keys.kept(); number++) {
            long key = keys.key(number);
            boolean light = keys.weights().lot(key) < keys.weights().lightChance();
            if (light && members.stream().anyMatch(member -> member.counted.containsKey(key))) {
                donors.add(before.numberOf(key));
            }
        }
        int[] numbers = new int[keys.size()];
        for (int number = 0; number < numbers.length; number++) {
            long key = keys.key(number);
            numbers[number] = before.numberOf(key);
            if (numbers[number] == Link.NULL_KEY && number >= keys.kept() && !donors.isEmpty()) {
                numbers[number] = donors.getInt(Math.floorMod(key, donors.size()));
            }
        }
        return numbers;
    }

    TrackedKeys keys() {
        return keys;
    }

    /** The rows of each tracked key in the domain's member at a position. */
    float[] counts(int member) {
        return counts.get(member);
    }

    /** All that is known of each tracked key. */
    List<double[]> traits() {
        return traits;
    }
}
