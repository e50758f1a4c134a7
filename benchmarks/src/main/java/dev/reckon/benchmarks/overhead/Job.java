package dev.reckon.benchmarks.overhead;

/** What a user asks for, and what plain DuckDB does in its place. */
enum Job {
    /** Of every table, beside {@code SUMMARIZE}. Once warm, Reckon finds that nothing has changed. */
    ANALYZE,
    /** Of the case's query, beside DuckDB's {@code EXPLAIN}. */
    EXPLAIN,
    /** The case's query, of which every value is read or printed. */
    QUERY,
    /** Of the events by day and status, beside writing the same groups to Parquet. JDBC has no statement for it. */
    ROLLUP;

    static final String ROLLUP_SPEC = """
        {"table": "events", "timeColumn": "happened", "dimensions": ["status"], "metrics": ["price"],
         "1day.mergeType": "rollup", "1day.roundBucketTimePeriod": "1d"}""";

    static final String ROLLUP_QUERY =
            "SELECT date_trunc('day', happened), status, sum(price), count(*), count(price) FROM events GROUP BY ALL";
}
