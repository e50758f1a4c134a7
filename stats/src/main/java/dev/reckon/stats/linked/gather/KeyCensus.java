package dev.reckon.stats.linked.gather;

import dev.reckon.stats.linked.domain.KeyColumns;
import dev.reckon.stats.store.Decoder;
import dev.reckon.stats.store.Encoder;
import dev.reckon.stats.vector.Batch;
import it.unimi.dsi.fastutil.longs.Long2DoubleMap;
import it.unimi.dsi.fastutil.longs.Long2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2IntMaps;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/** The first pass: finds the heavy keys of a table, by counting the keys of a bounded share of its rows. */
final class KeyCensus implements RowCollector {
    /** A key that a partial census meets less often than this is told from the light ones by luck alone. */
    private static final int FEWEST_HITS = 3;

    /** And so is one that is not this many standard deviations above the mean. */
    private static final double DEVIATIONS = 4;

    private static final double ROWS_COUNTED = 1 << 18;

    private final double share;
    private final List<KeyReader> readers;
    private final List<Long2IntOpenHashMap> hits = new ArrayList<>();

    /** A census of some keys, in batches of these columns. */
    record Of(List<KeyColumns> keys, List<String> columns, double tableRows) implements Pass<KeyCensus> {
        @Override
        public KeyCensus newCollector() {
            return new KeyCensus(keys, columns, tableRows);
        }
    }

    private KeyCensus(List<KeyColumns> keys, List<String> columns, double tableRows) {
        share = Math.min(1, ROWS_COUNTED / tableRows);
        readers = keys.stream().map(key -> new KeyReader(key, columns)).toList();
        keys.forEach(_ -> hits.add(new Long2IntOpenHashMap()));
    }

    @Override
    public void add(Batch batch, String partition, long firstRow) {
        long seed = Lots.seed("census of " + partition);
        for (int row = 0; row < batch.size(); row++) {
            if (Lots.draw(0, Lots.row(seed, firstRow + row)) < share) {
                for (int i = 0; i < readers.size(); i++) {
                    hits.get(i).addTo(readers.get(i).hash(batch, row), 1);
                }
            }
        }
    }

    @Override
    public byte[] encode() {
        Encoder out = new Encoder();
        for (Long2IntOpenHashMap counted : hits) {
            out.unsigned(counted.size());
            Long2IntMaps.fastForEach(counted, entry -> {
                out.unsigned(entry.getLongKey());
                out.unsigned(entry.getIntValue());
            });
        }
        return out.toByteArray();
    }

    @Override
    public void merge(byte[] encoded) {
        Decoder in = new Decoder(MemorySegment.ofArray(encoded));
        for (Long2IntOpenHashMap own : hits) {
            int keys = in.count();
            own.ensureCapacity(own.size() + keys);
            for (int i = 0; i < keys; i++) {
                own.addTo(in.unsigned(), in.count());
            }
        }
    }

    /** What was learned of one of the keys, which has about so many distinct values out of those of its domain. */
    Frequencies frequencies(int index, double distinct, double domainKeys) {
        Long2IntOpenHashMap counted = hits.get(index);
        counted.remove(KeyReader.NULL);
        Long2DoubleMap listed = new Long2DoubleOpenHashMap(share == 1 ? counted.size() : 0);
        long all = counted.values().intStream().asLongStream().sum();
        double usual = all / Math.max(1, domainKeys);
        double telling = Math.max(FEWEST_HITS, usual + DEVIATIONS * Math.sqrt(usual));
        long others = 0;
        for (var entry : Long2IntMaps.fastIterable(counted)) {

            if (share == 1 || entry.getIntValue() >= telling) {
                listed.put(entry.getLongKey(), entry.getIntValue() / share);
            } else {
                others += entry.getIntValue();
            }
        }
        double typical = others > 0
                ? others / share / Math.max(distinct - listed.size(), counted.size() - listed.size())
                : all / share / Math.max(1, listed.size());
        return new Frequencies(listed, others / share, Math.max(1, typical));
    }
}
