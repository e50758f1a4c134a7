package dev.reckon.stats.linked.gather;

import dev.reckon.stats.linked.domain.KeyColumns;
import dev.reckon.stats.vector.Batch;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.List;

/** Tells whether a key is unique or nearly so, from all the rows of a bounded share of its values. */
public final class UniqueCheck implements RowCollector<UniqueCheck> {
    private static final double ROWS_CHECKED = 1 << 14;
    private static final double UNIQUE_SHARE = 0.99;

    private final KeyReader reader;
    private final double share;
    private final LongSet keys = new LongOpenHashSet();
    private long rows;

    private UniqueCheck(KeyColumns key, double tableRows) {
        reader = new KeyReader(key, key.columns());
        share = ROWS_CHECKED / tableRows;
    }

    /** Reads the key's columns to find out. */
    public static boolean isUnique(SampleSource source, KeyColumns key) {
        UniqueCheck check = source.read(
                List.copyOf(source.partitions().keySet()),
                key.columns(),
                () -> new UniqueCheck(key, source.estimates().rows()));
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
    public UniqueCheck merge(UniqueCheck other) {
        keys.addAll(other.keys);
        rows += other.rows;
        return this;
    }
}
