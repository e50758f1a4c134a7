package dev.reckon.engine.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckon.engine.Reckon;
import dev.reckon.engine.SmallCatalog;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.text.SqlText;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SemanticsTest {
    private static Reckon reckon;

    @BeforeAll
    static void open(@TempDir Path folder) throws IOException {
        reckon = SmallCatalog.open(folder);
    }

    @AfterAll
    static void close() {
        reckon.close();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '~', textBlock = """
            SELECT n / 2, -n / 2, n % 4, n / 2.0 FROM t WHERE id = 1                => 3 -3 3 3.5
            SELECT avg(id), sum(n) + sum(n), sum(price) FROM t                      => 2.25 4000000018 3.85
            SELECT avg(id) OVER (), sum(n) OVER () FROM t WHERE id = 2              => 2.0 2; 2.0 2
            SELECT coalesce(sum(price), sum(id::bigint)), sum(price) + sum(id::bigint) FROM t => 3.85 12.85
            SELECT sum(price) FROM t UNION SELECT sum(id::bigint) FROM t ORDER BY 1 => 3.85; 9.00
            SELECT CASE WHEN true THEN sum(price) ELSE sum(id::bigint) END, sum(price) < sum(id::bigint) - 5 FROM t => 3.85 true
            SELECT b.Date, b.order, 1.5, 1. AS x, .5, 1.e1 FROM (SELECT 1 AS "date", 2 AS "order") b => 1 2 1.5 1 0.5 10.0
            SELECT date, max(time) FROM (SELECT seen::date date, id AS time FROM t) WHERE date < DATE '2024-02-01' GROUP BY date => 2024-01-31 1
            SELECT CAST(seen AS DATE), CAST(seen AS TIMESTAMP(0) WITHOUT TIME ZONE) FROM t WHERE n = 2 => 2024-02-01 2024-02-01 00:00:00
            SELECT count, year, value, rank, position FROM (VALUES (1, 2, 3, 4, 5)) v (count, year, value, rank, position) => 1 2 3 4 5
            SELECT DISTINCT id FROM t ORDER BY id                                   => 1; 2; 4
            SELECT count(n), count(*) FILTER (WHERE n IS NOT NULL) FROM t           => 3 3
            SELECT n FROM t ORDER BY n                                              => 2; 7; 2000000000; NULL
            SELECT n FROM t ORDER BY n DESC LIMIT 2                                 => NULL; 2000000000
            SELECT id FROM t ORDER BY id OFFSET 3 LIMIT 5                           => 4
            SELECT id FROM t WHERE s = 'a'                                          => 1
            SELECT id FROM t WHERE s IN ('a ', '伐') ORDER BY 1                     => 2; 4
            SELECT 'a' = 'a ', length(CASE WHEN true THEN 'a' ELSE 'bbb' END)       => false 1
            SELECT length(x) FROM (VALUES ('a'), ('bbb')) v (x) ORDER BY 1          => 1; 3
            SELECT 'abc'::char(2) || '|', CAST('a' AS CHAR(3)) || '|'               => ab| a|
            SELECT AT.ID FROM T at WHERE At.n != 7 AND `id` < 3                     => 2
            SELECT n / id::float, 1 + '2'::int, n::text::int FROM t WHERE n = 2     => 1.0 3 2
            SELECT 7 / 2::float, -1.5::int, 2.5::numeric::int, 1.005::decimal(4, 2) => 3.5 -2 3 1.01
            SELECT id FROM t WHERE id = 1 AND n = '7'::int                          => 1
            SELECT id FROM t WHERE seen > '2024-01-31 10:00' AND seen < '2024-2-1'  => 1
            SELECT id FROM t WHERE seen IN ('2024-02-01', DATE '2020-01-01')        => 2
            SELECT n IN (7, NULL), n NOT IN (7, NULL) FROM t WHERE id < 3 ORDER BY n => NULL NULL; true false; NULL NULL
            SELECT id FROM t WHERE n IN (7.0, 2.5) OR price IN (0.1, 2.251) ORDER BY 1 => 1; 4
            SELECT id FROM t WHERE (id, n) IN ((1, 7), (2, 3)) OR id IN (n, 9) ORDER BY 1 => 1; 2
            SELECT id FROM t WHERE s LIKE '_\\_'                                    => 2
            SELECT coalesce(n, 0.5), n IS DISTINCT FROM 2 FROM t WHERE s = 'b_'     => 0.5 true
            SELECT coalesce(seen, '2000-01-01') + INTERVAL '1 day' FROM t WHERE n IS NULL => 2000-01-02 00:00:00
            SELECT CASE WHEN id = 1 THEN '2000-01-01' ELSE seen END FROM t WHERE id = 1 => 2000-01-01 00:00:00
            SELECT seen::date + 1, seen::date - n, seen::date - DATE '2024-01-01' FROM t WHERE id = 1 => 2024-02-01 2024-01-24 30
            SELECT date_trunc('month', seen), extract(DAY FROM seen) FROM t WHERE id = 1 => 2024-01-01 00:00:00 31
            SELECT max_by(price, s), min_by(n, seen) FROM t WHERE id < 4            => NULL 7
            SELECT id % 2 AS odd, count(*) AS c FROM t GROUP BY odd HAVING c > 1    => 0 3
            SELECT id % 2 AS id, count(*) FROM t GROUP BY id HAVING id = 2          => 0 2
            SELECT id, count(*) FROM t WHERE id > 1 GROUP BY ROLLUP (1) ORDER BY 1  => 2 2; 4 1; NULL 3
            WITH u AS (SELECT id FROM t) SELECT * FROM u EXCEPT ALL SELECT 2 ORDER BY 1 => 1; 2; 4
            SELECT count(*) FROM t a WHERE n > (SELECT min(n) FROM t b WHERE b.id <> a.id); => 2
            """)
    void answersAsPostgresDoes(String sql, String rows) {
        assertThat(SmallCatalog.answer(reckon.connect(), sql)).isEqualTo(rows);
    }

    @Test
    void namesResultsAsWrittenOrByFunction() {
        Query query = reckon.convert(
                SqlText.of("SELECT a.id, b.id, count(*), 1 + 1, 2 AS \"a b\" FROM t a, t b GROUP BY 1, 2"));
        assertThat(query.columnNames()).containsExactly("id", "id", "count", "column4", "a b");
        assertThat(query.rel().getRowType().getFieldNames()).doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '~', textBlock = """
            SELECT prize FROM t                    => line 1, column 8: Unknown column 'prize'. Did you mean 'price'?
            SELECT 1::int,/  2::int, prize FROM t  => line 2, column 11: Unknown column 'prize'. Did you mean 'price'?
            SELECT */FROM tt                       => line 2, column 6: Unknown table 'tt'. Did you mean 't'?
            SELECT * FROM sales.t                  => line 1, column 15: Unknown table 'sales.t'.
            SELECT nope(id) FROM t                 => line 1, column 8: Unknown function nope(NUMERIC).
            SELECT id FROM t a, t b                => line 1, column 8: Column 'id' is ambiguous. Put the name of its table before it.
            SELECT id, count(*) FROM t             => line 1, column 8: Expression 'id' is not being grouped. Add it to GROUP BY, or put it in an aggregate such as any_value().
            SELECT 1 FROM t WHERE seen > 'soon'    => line 1, column 30: 'soon' is not a value of type TIMESTAMP
            SELECT 1 FROM t WHERE id IN (1, 'x')   => line 1, column 33: 'x' is not a value of type INTEGER
            SELECT 1 FROM t WHERE id = = 1         => line 1, column 26: Syntax error at or just after '='
            SELECT (1 + 2                          => line 1, column 13: Syntax error: the statement ends too soon
            SELECT 'a FROM t                       => line 1, column 8: The ' here is never closed
            SELECT 1; SELECT 2                     => line 1, column 1: Expected one query, such as SELECT ...
            """)
    void namesTheCauseAndThePlace(String sql, String message) {
        assertThatThrownBy(() -> reckon.connect().execute(sql.replace('/', '\n')))
                .isInstanceOf(ReckonException.class)
                .hasMessage(message);
    }
}
