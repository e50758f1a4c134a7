package dev.reckon.testing.tpc;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import dev.reckon.testing.Answer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.data.Offset;
import org.jspecify.annotations.Nullable;

/**
 * A benchmark query, respelled so that Reckon, DuckDB and PostgreSQL all read it.
 *
 * @param name such as {@code q7} or {@code q14b}
 * @param sql one statement
 */
public record TpcQuery(String name, String sql) {
    private static final String TPCH_FOLDER = "io/trino/tpch/queries/";
    private static final Set<Integer> TPCDS_IN_TWO_PARTS = Set.of(14, 23, 24, 39);

    /** The 22 TPC-H queries. */
    public static List<TpcQuery> tpch() {
        return IntStream.rangeClosed(1, 22)
                .mapToObj(number -> "q" + number)
                .map(name -> new TpcQuery(name, fromPresto(resource(TPCH_FOLDER + name + ".sql"))))
                .toList();
    }

    /** The 103 TPC-DS texts. They come from the tests jar of spark-sql, which must be on the class path. */
    public static List<TpcQuery> tpcds() {
        return IntStream.rangeClosed(1, 99)
                .boxed()
                .flatMap(number -> (TPCDS_IN_TWO_PARTS.contains(number) ? Stream.of("a", "b") : Stream.of(""))
                        .map(part -> "q" + number + part))
                .map(name -> new TpcQuery(name, fromSpark(resource("tpcds/" + name + ".sql"))))
                .toList();
    }

    /** A TPC-H query's reference answer at scale 0.01, in order. Numbers are rounded, and NULL is {@code null}. */
    public List<List<String>> tpchAnswer() {
        return resource(TPCH_FOLDER + name + ".result")
                .lines()
                .skip(1)
                .map(line -> Splitter.on('|').splitToList(line.replaceFirst("\\|$", "")))
                .toList();
    }

    /** Fails unless this is the {@link #tpchAnswer}, as far as that shows it. */
    public void assertTpchAnswer(Answer answer) {
        List<List<@Nullable Object>> rows = answer.rows();
        List<List<String>> reference = tpchAnswer();
        assertThat(rows).hasSameSizeAs(reference);
        for (int row = 0; row < rows.size(); row++) {
            assertThat(rows.get(row)).zipSatisfy(reference.get(row), TpcQuery::assertSameValue);
        }
    }

    private static void assertSameValue(@Nullable Object value, String reference) {
        switch (value) {
            // The reference has averages and quotients only to the places that it shows, two at least.
            case Double number -> {
                int places = Math.clamp(new BigDecimal(reference).scale(), 2, 9);
                assertThat(number).isCloseTo(Double.parseDouble(reference), Offset.offset(0.5 / Math.pow(10, places)));
            }
            case BigDecimal number -> assertThat(number).isEqualByComparingTo(reference);
            case null, default -> assertThat(String.valueOf(value)).isEqualTo(reference);
        }
    }

    private static String fromPresto(String sql) {
        return sql.replaceFirst("--.*\n", "")
                .replaceAll("decimal '([\\d.]+)'", "$1")
                .replaceAll("date\\(('[\\d-]+')\\)", "DATE $1")
                .replaceFirst("(?s)CREATE OR REPLACE VIEW (\\w+) AS(.*?);", "WITH $1 AS ($2)")
                .replace(";", "")
                .strip();
    }

    private static String fromSpark(String sql) {
        return sql.replace('`', '"')
                .replaceAll("(?i)interval (\\d+) days?", "INTERVAL '$1' DAY")
                .replace(") at,", ") \"at\",")
                .replaceAll("\\bc_last_review_date\\b", "c_last_review_date_sk")
                .strip();
    }

    private static String resource(String path) {
        try {
            return Resources.toString(Resources.getResource(path), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String toString() {
        return name;
    }
}
