package dev.reckon.engine.backend.calcite.value;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.optimizer.rel.Bucketing;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The expected hashes are those of Spark's {@code hash} function. */
class BucketHashTest {
    private static final int BUCKETS = Integer.MAX_VALUE;

    @Test
    void integersHashByTheirWidth() {
        assertHash(-559_580_957, List.of("INTEGER"), 1L);
        assertHash(-1_712_319_331, List.of("BIGINT"), 1L);
    }

    @Test
    void eachByteOfAStringsTailGetsARound() {
        assertHash(-757_602_832, List.of("VARCHAR"), "ABC");
    }

    @Test
    void eachKeySeedsTheNextAndNullIsSkipped() {
        assertHash(599_895_104, List.of("VARCHAR", "VARCHAR"), "ABC", "DEF");
        assertHash(-1_321_691_492, List.of("VARCHAR", "INTEGER", "DATE", "INTEGER"), "Spark", 123L, null, 2L);
    }

    @Test
    void equalFloatsShareABucket() {
        for (String type : List.of("REAL", "DOUBLE")) {
            assertThat(bucket(List.of(type), -0.0)).isEqualTo(bucket(List.of(type), 0.0));
        }
    }

    private static void assertHash(int hash, List<String> types, Object... row) {
        assertThat(bucket(types, row)).isEqualTo(Math.floorMod(hash, BUCKETS));
    }

    private static int bucket(List<String> types, Object... row) {
        List<Integer> fields = IntStream.range(0, row.length).boxed().toList();
        return BucketHash.bucketOf(fields, new Bucketing(BucketHash.NAME, types, BUCKETS))
                .applyAsInt(row);
    }
}
