package dev.reckon.engine.analyze.read;

import com.google.common.base.Throwables;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBReadableVector;
import org.jspecify.annotations.Nullable;

/**
 * The three private members of DuckDB's driver that reading needs. Its public getters take a lock for each value, and
 * make a native call and two copies for each string. A driver that lacks one of these fails here, at once.
 */
final class DriverInternals {
    private static final VarHandle DATA;
    private static final VarHandle VALIDITY;
    private static final MethodHandle CHECK_ERROR;

    static {
        try {
            MethodHandles.Lookup driver =
                    MethodHandles.privateLookupIn(DuckDBReadableVector.class, MethodHandles.lookup());
            DATA = driver.findVarHandle(DuckDBReadableVector.class, "data", ByteBuffer.class);
            VALIDITY = driver.findVarHandle(DuckDBReadableVector.class, "validity", ByteBuffer.class);
            CHECK_ERROR =
                    driver.findVirtual(DuckDBChunkedResult.class, "checkError", MethodType.methodType(void.class));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("this version of DuckDB's JDBC driver is not the one Reckon was built for", e);
        }
    }

    private DriverInternals() {}

    /** The vector's array, as {@code duckdb_vector_get_data} of the C API gives it. */
    static ByteBuffer data(DuckDBReadableVector vector) {
        return (ByteBuffer) DATA.get(vector);
    }

    /** A bit a row, clear for NULL; or null if there is no NULL. */
    static @Nullable ByteBuffer validity(DuckDBReadableVector vector) {
        return (ByteBuffer) VALIDITY.get(vector);
    }

    /** A query that fails midway just seems to end. This throws its error. */
    static void checkError(DuckDBChunkedResult result) throws SQLException {
        try {
            CHECK_ERROR.invokeExact(result);
        } catch (Throwable failure) {
            Throwables.throwIfInstanceOf(failure, SQLException.class);
            Throwables.throwIfUnchecked(failure);
            throw new IllegalStateException(failure);
        }
    }
}
