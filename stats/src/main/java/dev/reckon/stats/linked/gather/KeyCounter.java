package dev.reckon.stats.linked.gather;

import dev.reckon.stats.store.Decoder;
import dev.reckon.stats.store.Encoder;
import dev.reckon.stats.vector.Batch;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The third pass: counts exactly the rows of each tracked key, in each link of a table. */
final class KeyCounter implements RowCollector {
    private final List<LinkDraw> links;
    private final List<KeySet> wanted;
    private final List<KeyReader> readers;
    private final List<Long2ObjectMap<Tally>> tallies = new ArrayList<>();

    /** Counts the keys wanted for each link, and any other whose lot keeps it whatever its weight. */
    record Of(List<LinkDraw> links, List<KeySet> wanted, List<String> columns) implements Pass<KeyCounter> {
        @Override
        public KeyCounter newCollector() {
            return new KeyCounter(links, wanted, columns);
        }
    }

    private KeyCounter(List<LinkDraw> links, List<KeySet> wanted, List<String> columns) {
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
    public byte[] encode() {
        Encoder out = new Encoder();
        for (Long2ObjectMap<Tally> counted : tallies) {
            out.list(counted.long2ObjectEntrySet(), entry -> {
                out.unsigned(entry.getLongKey());
                Arrays.stream(entry.getValue().position).forEach(out::real);
                out.unsigned(entry.getValue().rows);
            });
        }
        return out.toByteArray();
    }

    @Override
    public void merge(byte[] encoded) {
        Decoder in = new Decoder(MemorySegment.ofArray(encoded));
        for (int link = 0; link < links.size(); link++) {
            for (int left = in.count(); left > 0; left--) {
                long key = in.unsigned();
                double[] position = new double[links.get(link).key().columns().size()];
                Arrays.setAll(position, _ -> in.real());
                tallies.get(link).computeIfAbsent(key, _ -> new Tally(position)).rows += in.unsigned();
            }
        }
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
    }
}
