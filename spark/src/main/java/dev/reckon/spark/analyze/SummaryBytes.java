package dev.reckon.spark.analyze;

import dev.reckon.stats.collect.SummaryCollector;
import dev.reckon.stats.summary.Field;
import dev.reckon.stats.summary.Summary;
import java.io.Serializable;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;

/** Summaries of some fields as they travel, which is as they are stored. */
record SummaryBytes(List<Field> fields) implements Serializable {
    static byte[] of(Summary summary) {
        return summary.encode().toArray(ValueLayout.JAVA_BYTE);
    }

    Summary read(byte[] encoded) {
        return Summary.wrap(fields, MemorySegment.ofArray(encoded));
    }

    /** Of consecutive pieces of one file or view. */
    byte[] concatenate(List<byte[]> pieces) {
        return of(pieces.stream()
                .map(this::read)
                .reduce(Summary::followedBy)
                .orElseGet(() -> new SummaryCollector(fields).finish()));
    }

    /** Of several files. */
    byte[] unite(List<byte[]> parts) {
        return of(Summary.union(parts.stream().map(this::read).toList()));
    }
}
