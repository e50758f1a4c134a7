package dev.reckon.engine.backend.duckdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckon.engine.ValueText;
import dev.reckon.engine.backend.Rows;
import dev.reckon.engine.backend.TextBuffer;
import dev.reckon.engine.backend.sql.JdbcRows;
import dev.reckon.engine.catalog.ColumnType;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.engine.error.ReckonException;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.calcite.jdbc.JavaTypeFactoryImpl;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.duckdb.DuckDBConnection;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class VectorResultTest {
    @AutoClose
    private final EmbeddedDuckDb duckDb = new EmbeddedDuckDb();

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            true;  BOOLEAN;   i % 2 = 0
            true;  TINYINT;   (i % 128)::TINYINT
            true;  SMALLINT;  i::SMALLINT
            true;  INTEGER;   i
            true;  BIGINT;    i::INTEGER
            true;  BIGINT;    i * 3689348814741910
            true;  BIGINT;    i::HUGEINT * 3689348814741910
            true;  DECIMAL;   i
            true;  DECIMAL;   (i * 0.1)::DECIMAL(4, 1)
            true;  DECIMAL;   (i * 0.0125)::DECIMAL(9, 4)
            true;  DECIMAL;   (i * 1234567890.01)::DECIMAL(18, 2)
            true;  DECIMAL;   (i * 1234567890123456789012345.678)::DECIMAL(38, 3)
            true;  DECIMAL;   (i * 0.001)::DECIMAL(9, 3)
            true;  BIGINT;    [-9223372036854775808, 9223372036854775807, 0, 10][abs(i) % 4 + 1]::BIGINT
            true;  REAL;      (i / 7)::FLOAT
            true;  DOUBLE;    (i / 7)::FLOAT
            true;  DOUBLE;    ['nan', '-inf', '-0.0', '1e-320'][abs(i) % 4 + 1]::DOUBLE
            true;  VARCHAR;   repeat('aé😀' || chr(0), abs(i) % 5)
            true;  DATE;      DATE '1970-01-01' + (i * 31)::INTEGER
            true;  TIMESTAMP; make_timestamp(i * 1234567890123)
            true;  DATE;      DATE '1582-10-10' + (i * 300)::INTEGER
            true;  TIMESTAMP; TIMESTAMP '1582-10-10 01:02:03.4' + to_days((i * 300)::INTEGER)
            false; DOUBLE;    i * 0.1
            false; TIME;      TIME '12:00:00' + to_seconds(i)
            false; INTEGER;   NULL
            """)
    void vectorsGiveWhatTheDriversGettersGive(boolean hasVectors, String type, String value) throws SQLException {
        String sql = "SELECT CASE WHEN i % 9 <> 0 THEN " + value + " END FROM range(-2500, 2500) t (i)";
        RelDataType rowType = rowOf(type);
        try (DuckDBConnection connection = duckDb.connect()) {
            assertThat(VectorResult.ifPossible(connection.prepare(sql), rowType) instanceof VectorResult)
                    .isEqualTo(hasVectors);
        }
        assertThat(rows(sql, rowType, true).toList())
                .hasSize(5000)
                .isEqualTo(rows(sql, rowType, false).toList());
        try (Rows rows = rows(sql, rowType, true)) {
            TextBuffer text = new TextBuffer();
            while (rows.next()) {
                boolean appended = rows.tryAppend(0, text);
                assertThat(text.cut(0)).isEqualTo(appended ? ValueText.of(rows.get(0)) : "");
            }
        }
    }

    @Test
    void datesAreThoseOfTheGregorianCalendarThroughout() {
        assertThat(rows("SELECT DATE '1582-10-10'", rowOf("DATE"), true).toList())
                .containsExactly(List.of(LocalDate.of(1582, 10, 10)));
    }

    @Test
    void aFailureAfterManyRowsIsNoQuietEnd() {
        String sql = "SELECT CAST(CASE WHEN i = 900000 THEN 'oops' ELSE '1' END AS INTEGER) FROM range(1000000) t (i)";
        assertThatThrownBy(rows(sql, rowOf("INTEGER"), true)::toList)
                .isInstanceOf(ReckonException.class)
                .hasMessageContaining("oops");
    }

    @Test
    void anEndlessResultStreamsAndCanBeCancelled() {
        try (Rows rows = rows("FROM range(1000000000000)", rowOf("BIGINT"), true)) {
            assertThat(rows.next()).isTrue();
            assertThat(rows.get(0)).isEqualTo(0L);
            rows.cancel();
            assertThatThrownBy(rows::next).isInstanceOf(CancellationException.class);
        }
    }

    /** The second gives rows at once, and then none. */
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            true;  SELECT max(i) FROM range(1000000000000) t (i)
            true;  FROM range(1000000000000) t (i) WHERE i % 999999999999 < 500000
            false; FROM range(1000000000000) t (i) WHERE i % 999999999999 < 500000
            """)
    @Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aLongWaitForARowCanBeCancelled(boolean asVectors, String sql) {
        try (Rows rows = rows(sql, rowOf("BIGINT"), asVectors)) {
            CompletableFuture.delayedExecutor(500, TimeUnit.MILLISECONDS).execute(rows::cancel);
            assertThatThrownBy(rows::toList).isInstanceOf(CancellationException.class);
        }
    }

    @Test
    void anEmptyResultStaysEnded() {
        try (Rows rows = rows("FROM range(0)", rowOf("BIGINT"), true)) {
            assertThat(List.of(rows.next(), rows.next())).containsOnly(false);
        }
    }

    private Rows rows(String sql, RelDataType rowType, boolean asVectors) {
        return new JdbcRows(new DuckDbCursor(duckDb, List.of(), sql, () -> sql, asVectors ? rowType : null), rowType);
    }

    private static RelDataType rowOf(String type) {
        RelDataTypeFactory types = new JavaTypeFactoryImpl();
        ColumnType column = ColumnType.named(type).orElse(ColumnType.decimal(19, 3));
        return types.builder().add("x", column.toRelDataType(types)).build();
    }
}
