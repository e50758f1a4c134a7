package dev.reckon.engine;

import dev.reckon.engine.catalog.Names;
import dev.reckon.engine.error.ReckonException;
import java.util.Arrays;
import java.util.List;

/** What runs the plans. */
public enum Engine {
    /** Embedded DuckDB, the default over files. */
    DUCKDB,
    /** Calcite's own operators, in this process. */
    CALCITE,
    /** The PostgreSQL server that a JDBC URL names, and the default for one. */
    POSTGRES,
    /** A Spark cluster. */
    SPARK;

    /** The engine of this name, in any letter case. */
    public static Engine named(String name) {
        List<String> names = Arrays.stream(values()).map(Engine::toString).toList();
        return values()[
                names.indexOf(Names.find(name, names)
                        .orElseThrow(() -> new ReckonException(Names.unknown("engine", name, names))))];
    }

    @Override
    public String toString() {
        return Names.key(name());
    }
}
