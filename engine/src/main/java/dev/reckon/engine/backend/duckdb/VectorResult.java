package dev.reckon.engine.backend.duckdb;

import dev.reckon.engine.analyze.read.Chunks;
import dev.reckon.engine.backend.TextBuffer;
import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.ColumnType;
import dev.reckon.stats.value.Kind;
import dev.reckon.stats.vector.Batch;
import dev.reckon.stats.vector.BytesVector;
import dev.reckon.stats.vector.ColumnVector;
import dev.reckon.stats.vector.DoubleVector;
import dev.reckon.stats.vector.LongVector;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.duckdb.DuckDBPreparedStatement;
import org.jspecify.annotations.Nullable;

/** A result that is read from DuckDB's column vectors. */
final class VectorResult implements DuckDbResult {
    private static final int MICROS_PER_SECOND = 1_000_000;
    private static final int NANOS_PER_MICRO = 1_000;

    private final Chunks chunks;
    private ColumnVector[] vectors = {};
    private int size;
    private int row = -1;
    private boolean ended;

    private VectorResult(Chunks chunks) {
        this.chunks = chunks;
    }

    /** Runs a statement, and reads its vectors if every column has some that hold the type that is wanted. */
    static DuckDbResult ifPossible(DuckDBPreparedStatement statement, RelDataType rowType) throws SQLException {
        ResultSetMetaData given = statement.getMetaData();
        List<Column> columns = new ArrayList<>();
        for (RelDataTypeField field : rowType.getFieldList()) {
            ColumnType type = vectorType(given, field.getIndex() + 1, field.getType());
            if (type == null) {
                return new ByValue(statement.executeQuery());
            }
            columns.add(new Column(field.getName(), type, false));
        }
        return new VectorResult(new Chunks(statement.query(), columns));
    }

    private static @Nullable ColumnType vectorType(ResultSetMetaData given, int column, RelDataType wanted)
            throws SQLException {
        String name = given.getColumnTypeName(column).replaceFirst("^DECIMAL\\([\\d, ]*\\)$", "DECIMAL");
        return switch (name) {
            case "TINYINT", "SMALLINT", "INTEGER", "BIGINT" ->
                SqlTypeUtil.isExactNumeric(wanted) ? ColumnType.of(SqlTypeName.BIGINT) : null;
            case "HUGEINT" ->
                SqlTypeUtil.isExactNumeric(wanted) ? ColumnType.decimal(ColumnType.MAX_DECIMAL_DIGITS, 0) : null;
            case "DECIMAL" ->
                SqlTypeUtil.isExactNumeric(wanted)
                        ? ColumnType.decimal(given.getPrecision(column), given.getScale(column))
                        : null;
            case "FLOAT", "DOUBLE" ->
                SqlTypeUtil.isApproximateNumeric(wanted) ? ColumnType.of(SqlTypeName.DOUBLE) : null;
            case "VARCHAR" -> SqlTypeUtil.isCharacter(wanted) ? ColumnType.of(SqlTypeName.VARCHAR) : null;
            case "BOOLEAN", "DATE", "TIMESTAMP" ->
                wanted.getSqlTypeName().name().equals(name) ? ColumnType.of(wanted.getSqlTypeName()) : null;
            default -> null;
        };
    }

    @Override
    public boolean next() throws SQLException {
        return ++row < size || nextBatch();
    }

    private boolean nextBatch() throws SQLException {
        Batch batch = ended ? null : chunks.next();
        ended = batch == null;
        size = batch == null ? 0 : batch.size();
        vectors = batch == null ? new ColumnVector[0] : batch.columns().toArray(ColumnVector[]::new);
        row = 0;
        return !ended;
    }

    @Override
    public @Nullable Object get(int column, RelDataType type) {
        ColumnVector vector = vectors[column];
        if (vector instanceof LongVector longs) {
            return ColumnVector.isSet(longs.nulls(), row) ? null : fromLong(longs, type);
        }
        if (vector instanceof DoubleVector doubles) {
            return ColumnVector.isSet(doubles.nulls(), row) ? null : DuckDbValues.number(doubles.values()[row], type);
        }
        BytesVector bytes = (BytesVector) vector;
        return ColumnVector.isSet(bytes.nulls(), row) ? null : fromBytes(bytes, type);
    }

    @Override
    public boolean tryAppend(int column, RelDataType type, TextBuffer text) {
        ColumnVector vector = vectors[column];
        if (vector instanceof LongVector longs) {
            return !ColumnVector.isSet(longs.nulls(), row) && tryAppend(longs, type, text);
        }
        if (vector instanceof BytesVector bytes
                && bytes.type().kind() == Kind.STRING
                && !ColumnVector.isSet(bytes.nulls(), row)) {
            text.append(bytes.data(), bytes.start(row), bytes.end(row));
            return true;
        }
        return false;
    }

    private boolean tryAppend(LongVector vector, RelDataType type, TextBuffer text) {
        long value = vector.values()[row];
        int scale = vector.type().scale();
        switch (vector.type().kind()) {
            case DATE -> text.date(LocalDate.ofEpochDay(value));
            case TIMESTAMP -> text.timestamp(timestamp(value));
            default -> {
                if (vector.type().kind() == Kind.BOOLEAN || scale != type.getScale()) {
                    return false;
                }
                text.number(value, scale);
            }
        }
        return true;
    }

    private static LocalDateTime timestamp(long micros) {
        return LocalDateTime.ofEpochSecond(
                Math.floorDiv(micros, MICROS_PER_SECOND),
                Math.floorMod(micros, MICROS_PER_SECOND) * NANOS_PER_MICRO,
                ZoneOffset.UTC);
    }

    private Object fromLong(LongVector vector, RelDataType type) {
        long value = vector.values()[row];
        return switch (vector.type().kind()) {
            case BOOLEAN -> value != 0;
            case DATE -> LocalDate.ofEpochDay(value);
            case TIMESTAMP -> timestamp(value);
            case DECIMAL ->
                DuckDbValues.number(BigDecimal.valueOf(value, vector.type().scale()), type);
            default -> DuckDbValues.number(value, type);
        };
    }

    private Object fromBytes(BytesVector vector, RelDataType type) {
        return switch (vector.type().kind()) {
            case STRING ->
                new String(
                        vector.data(), vector.start(row), vector.end(row) - vector.start(row), StandardCharsets.UTF_8);
            default -> DuckDbValues.number(vector.type().toDecimal(vector.valueAt(row)), type);
        };
    }

    @Override
    public void stop() {
        chunks.stop();
    }
}
