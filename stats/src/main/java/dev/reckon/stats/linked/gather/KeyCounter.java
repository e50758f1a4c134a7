package dev.reckon.stats.linked.gather;

import dev.reckon.stats.vector.Batch;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;

/** The third pass: counts exactly the rows of each tracked key, in each link of a table. */
final class KeyCounter implements RowCollector<KeyCounter> {
    private final List<LinkDraw> links;
    private final List<KeySet> wanted;
    private final List<KeyReader> readers;
    private final List<Long2ObjectMap<Tally>> tallies = new ArrayList<>();

    /** Counts the keys wanted for each link, and any other whose lot keeps it whatever its weight. */
    KeyCounter(List<LinkDraw> links, List<KeySet> wanted, List<String> columns) {
        this.links = links;
        this.wanted = wanted;
        readers = links.stream().map(link -> new KeyReader(link.key(), columns)).toList();
        links.forEach(_ -> tallies.add(new Long2ObjectOpenHashMap<>()));
    }

    @Override
    public void add(Batch batch, String partition, long firstRow) {
        for (int link = 0; link < links.size(); link++) {
            count(batch, readers.get(link), links.get(link).weights(), wanted.get(link), tallies.get(link));
        }
    }

    private static void count(
            Batch batch, KeyReader reader, KeyWeights weights, KeySet wanted, Long2ObjectMap<Tally> tallies) {
        long[] keys = reader.hashes(batch);
        for (int row = 0; row < batch.size(); row++) {
            long key = keys[row];
            if (key != KeyReader.NULL && (weights.lot(key) < weights.lightChance() || wanted.contains(key))) {
                Tally tally = tallies.get(key);
                if (tally == null) {
                    tally = new Tally(reader.position(batch, row));
                    tallies.put(key, tally);
                }
                tally.rows++;
            }
        }
    }

    @Override
    public KeyCounter merge(KeyCounter other) {
        for (int link = 0; link < links.size(); link++) {
            Long2ObjectMap<Tally> own = tallies.get(link);
            for (var entry : other.tallies.get(link).long2ObjectEntrySet()) {
                own.merge(entry.getLongKey(), entry.getValue(), Tally::plus);
            }
        }
        return this;
    }

    Long2ObjectMap<Tally> tallies(int link) {
        return tallies.get(link);
    }

    /** The rows of one key, and its {@link KeyReader#position}. */
    static final class Tally {
        final double[] position;
        long rows;

        private Tally(double[] position) {
            this.position = position;
        }

        private Tally plus(Tally other) {
            rows += other.rows;
            return this;
        }
    }
}
