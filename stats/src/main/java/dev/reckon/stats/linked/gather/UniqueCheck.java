package dev.reckon.stats.linked.gather;

import dev.reckon.stats.linked.domain.KeyColumns;
import dev.reckon.stats.store.Decoder;
import dev.reckon.stats.store.Encoder;
import dev.reckon.stats.vector.Batch;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** Tells whether a key is unique or nearly so, from all the rows of a bounded share of its values. */
public final class UniqueCheck implements RowCollector {
    private static final double ROWS_CHECKED = 1 << 14;
    private static final double UNIQUE_SHARE = 0.99;

    private final KeyReader reader;
    private final double share;
    private final LongSet keys = new LongOpenHashSet();
    private long rows;

    private record Of(KeyColumns key, double tableRows) implements Pass<UniqueCheck> {
        @Override
        public UniqueCheck newCollector() {
            return new UniqueCheck(key, tableRows);
        }
    }

    private UniqueCheck(KeyColumns key, double tableRows) {
        reader = new KeyReader(key, key.columns());
        share = ROWS_CHECKED / tableRows;
    }

    /** Reads the key's columns to find out. */
    public static boolean isUnique(SampleSource source, KeyColumns key) {
        UniqueCheck check = source.read(
                List.copyOf(source.partitions().keySet()),
                key.columns(),
                new Of(key, source.estimates().rows()));
        return check.keys.size() >= UNIQUE_SHARE * check.rows;
    }

    @Override
    public void add(Batch batch, String partition, long firstRow) {
        for (int row = 0; row < batch.size(); row++) {
            long key = reader.hash(batch, row);
            if (Lots.draw(0, key) < share) {
                keys.add(key);
                rows++;
            }
        }
    }

    @Override
    public byte[] encode() {
        Encoder out = new Encoder();
        out.unsigned(rows);
        out.list(keys, out::unsigned);
        return out.toByteArray();
    }

    @Override
    public void merge(byte[] encoded) {
        Decoder in = new Decoder(MemorySegment.ofArray(encoded));
        rows += in.unsigned();
        keys.addAll(in.list(in::unsigned));
    }
}
