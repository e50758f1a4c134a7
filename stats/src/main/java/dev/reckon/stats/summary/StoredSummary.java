package dev.reckon.stats.summary;

import dev.reckon.stats.store.Decoder;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** A summary that is read in place. */
record StoredSummary(List<Field> fields, MemorySegment encode) implements Summary {
    @Override
    public long rows() {
        return new Decoder(encode).unsigned();
    }

    @Override
    public ColumnSummary column(int index) {
        return ColumnSummary.read(
                new Decoder(columnBytes(index)), fields.get(index).type());
    }

    @Override
    public Tally tally(int index) {
        return Tally.read(new Decoder(columnBytes(index)), fields.get(index).type());
    }

    MemorySegment columnBytes(int index) {
        Decoder in = new Decoder(encode);
        in.unsigned();
        for (int skipped = 0; skipped < index; skipped++) {
            in.view();
        }
        return in.view();
    }
}
