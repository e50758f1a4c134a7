package dev.reckon.engine;

import dev.reckon.engine.analyze.Scanner;
import dev.reckon.engine.backend.Backend;
import dev.reckon.engine.catalog.Catalog;
import dev.reckon.optimizer.session.Session;
import java.util.Optional;
import java.util.function.Consumer;

/** Spark, as far as the engine knows it. Its module is not on the class path unless someone asks for it. */
public interface Cluster {
    /** The name of the catalog of a Spark session's own tables. */
    String SESSION_TABLES = "spark:";

    /** What the spark module offers to {@link java.util.ServiceLoader}. */
    interface Provider {
        /** The cluster of this master, or else the one that this JVM belongs to, or else an embedded one. */
        Cluster connect(Optional<String> master);
    }

    /** What runs plans there. The caller closes it. */
    Backend backend();

    /** The catalog of {@link #SESSION_TABLES}, or of the URL of a folder. It warns of files that it may misread. */
    Catalog catalog(String location, Consumer<String> warnings);

    /** What reads a catalog's tables for ANALYZE, unless this machine should. */
    Optional<Scanner> scanner(boolean forLocalFolder);

    /** The session properties that suit it, until the user sets them. */
    Session defaults();
}
