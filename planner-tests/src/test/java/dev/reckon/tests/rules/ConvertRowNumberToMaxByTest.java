package dev.reckon.tests.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.rules.ConvertRowNumberToMaxBy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConvertRowNumberToMaxByTest extends RuleChecks {
    ConvertRowNumberToMaxByTest() {
        super(ConvertRowNumberToMaxBy.class, "convert_row_number_to_max_by");
        catalog.table(
                "readings",
                "site INTEGER, tick INTEGER, tag VARCHAR, level DOUBLE",
                "(1, 1, 'a', 1), (1, 2, NULL, NULL), (1, NULL, 'c', 3), (2, NULL, 'd', 4), (NULL, 5, 'e', NULL), (NULL, 6, 'f', 6)");
    }

    private static String firstRows(String table, String window, String condition) {
        return "SELECT * FROM (SELECT *, ROW_NUMBER() OVER (%s) AS n FROM %s) AS w WHERE %s"
                .formatted(window, table, condition);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "DESC", "NULLS FIRST", "DESC NULLS LAST"})
    void nullKeysRankWhereTheOrderPutsThem(String direction) {
        assertRewrites(
                firstRows("readings", "PARTITION BY site ORDER BY tick " + direction, "n = 1"), "Aggregate(readings)");
    }

    @Test
    void everySpellingOfFirstCounts() {
        assertRewrites(firstRows("e", "PARTITION BY a ORDER BY b", "n <= 1"), "Aggregate(e)");
        assertRewrites(
                firstRows("t", "PARTITION BY b ORDER BY NULLIF(a, 0)", "2 > n AND c > 1"), "Filter(Aggregate(t))");
    }

    @Test
    void aKeyThatCannotBeNullNeedsOneCall() {
        String sql = firstRows("readings WHERE tick > 0", "PARTITION BY site ORDER BY tick DESC", "n = 1");
        assertRewrites(sql, "Aggregate(Filter(readings))");
        assertThat(Rewritten.of(catalog.convert(sql)).toString()).containsOnlyOnce("MAX_BY");
    }

    @Test
    void otherRanksAndOrdersStayWindows() {
        assertLeavesAlone(firstRows("t", "PARTITION BY b ORDER BY a", "n <= 2"));
        assertLeavesAlone(firstRows("t", "PARTITION BY b ORDER BY c, a", "n = 1"));
        assertLeavesAlone(firstRows("e", "ORDER BY a", "n = 1"));
        assertLeavesAlone(
                "SELECT * FROM (SELECT a, RANK() OVER (PARTITION BY a ORDER BY b) AS n FROM r) AS w WHERE n = 1");
    }
}
