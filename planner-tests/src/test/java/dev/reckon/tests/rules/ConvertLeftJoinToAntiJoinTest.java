package dev.reckon.tests.rules;

import dev.reckon.rules.ConvertLeftJoinToAntiJoin;
import org.junit.jupiter.api.Test;

class ConvertLeftJoinToAntiJoinTest extends RuleChecks {
    ConvertLeftJoinToAntiJoinTest() {
        super(ConvertLeftJoinToAntiJoin.class, "convert_left_join_to_anti_join");
    }

    @Test
    void aNullKeyMeansNoMatch() {
        assertRewrites("SELECT * FROM r LEFT JOIN s ON r.a = s.a WHERE s.a IS NULL", "anti(r, s)");
        assertRewrites(
                "SELECT * FROM r LEFT JOIN e ON r.a = e.a WHERE e.a IS NULL AND COALESCE(e.b, r.b) = 1",
                "anti(Filter(r), e)");
    }

    @Test
    void aMatchedRowMayHoldNull() {
        assertLeavesAlone("SELECT * FROM r LEFT JOIN s ON r.a = s.a WHERE s.b IS NULL");
        assertLeavesAlone("SELECT * FROM r LEFT JOIN s ON r.a IS NOT DISTINCT FROM s.a WHERE s.a IS NULL");
    }
}
