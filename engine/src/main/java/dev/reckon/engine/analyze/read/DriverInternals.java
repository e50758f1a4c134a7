package dev.reckon.engine.analyze.read;

import com.google.common.base.Throwables;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.concurrent.locks.ReentrantLock;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBReadableVector;
import org.jspecify.annotations.Nullable;

/**
 * The private members of DuckDB's driver that reading and cancelling need. Its public getters take a lock for each value, and
 * make a native call and two copies for each string. A driver that lacks one of these fails here, at once.
 */
public final class DriverInternals {
    private static final VarHandle DATA;
    private static final VarHandle VALIDITY;
    private static final VarHandle CONNECTION_LOCK;
    private static final MethodHandle CHECK_ERROR;
    private static final MethodHandle INTERRUPT;

    static {
        try {
            MethodHandles.Lookup driver =
                    MethodHandles.privateLookupIn(DuckDBReadableVector.class, MethodHandles.lookup());
            DATA = driver.findVarHandle(DuckDBReadableVector.class, "data", ByteBuffer.class);
            VALIDITY = driver.findVarHandle(DuckDBReadableVector.class, "validity", ByteBuffer.class);
            CHECK_ERROR =
                    driver.findVirtual(DuckDBChunkedResult.class, "checkError", MethodType.methodType(void.class));
            CONNECTION_LOCK = driver.findVarHandle(DuckDBConnection.class, "connRefLock", ReentrantLock.class);
            INTERRUPT = driver.findVirtual(DuckDBConnection.class, "interrupt", MethodType.methodType(void.class));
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
        call(CHECK_ERROR, result);
    }

    /** Stops what a connection runs. A statement's {@code cancel} does nothing once the first rows have come. */
    public static void interrupt(DuckDBConnection connection) throws SQLException {
        ReentrantLock lock = (ReentrantLock) CONNECTION_LOCK.get(connection);
        lock.lock();
        try {
            call(INTERRUPT, connection);
        } finally {
            lock.unlock();
        }
    }

    private static void call(MethodHandle method, Object receiver) throws SQLException {
        try {
            method.invoke(receiver);
        } catch (Throwable failure) {
            Throwables.throwIfInstanceOf(failure, SQLException.class);
            Throwables.throwIfUnchecked(failure);
            throw new IllegalStateException(failure);
        }
    }
}
