package dev.reckon.spark;

import dev.reckon.spark.session.Sessions;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;

/** The embedded Spark that all tests of a run share. */
public final class TestSpark {
    private TestSpark() {}

    /** The shared session. A test that changes settings or makes views takes a {@code newSession()} of it. */
    public static SparkSession session() {
        return Sessions.open(Optional.empty());
    }
}
