package dev.reckon.spark.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.reckon.engine.Engine;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.Settings;
import dev.reckon.engine.catalog.declared.SchemaFile;
import dev.reckon.engine.layout.TableWriter;
import dev.reckon.engine.text.SqlText;
import dev.reckon.spark.catalog.SparkTypes;
import dev.reckon.spark.session.Sessions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Races Reckon against Spark's own plans, with its cost-based optimizer on and its tables analyzed with histograms. Both
 * read the same Parquet files in the same embedded Spark, and both times include planning.
 *
 * <p>Arguments: a catalog folder, a workload, a folder to work in, how many of the aggregate queries of three or more
 * tables to take, and the seconds after which Spark gives up. A join that Spark runs cannot be stopped, so the queries go
 * from the smallest join to the largest, and those after the first that is cut off count for Spark as no time at all.
 */
public final class SparkRace {
    private static final int WARM_UP = 8;

    private final SparkSession spark = Sessions.open(Optional.empty()).newSession();
    private final Reckon reckon;

    private record Lap(double millis, List<String> rows) {
        static Lap of(Supplier<Stream<? extends List<?>>> run) {
            long start = System.nanoTime();
            List<String> rows = run.get().map(String::valueOf).sorted().toList();
            return new Lap((System.nanoTime() - start) / 1e6, rows);
        }
    }

    /** Converts and analyzes the tables for both sides. */
    public SparkRace(Path catalog, Path work) throws IOException {
        Path tables = Files.createTempDirectory(Files.createDirectories(work), "tables");
        convert(catalog, tables, work);
        reckon = Reckon.open(tables.toString(), new Settings().cacheFolder(work).engine(Engine.SPARK));
        reckon.analyze(List.of(), false);
        for (String feature : List.of("cbo", "cbo.joinReorder", "cbo.planStats", "statistics.histogram")) {
            spark.conf().set("spark.sql." + feature + ".enabled", true);
        }
        spark.conf().set("spark.sql.ansi.doubleQuotedIdentifiers", true);
        spark.conf().set("spark.sql.session.timeZone", "UTC");
        spark.conf().set("spark.sql.datetime.java8API.enabled", true);
        for (String table : reckon.catalog().tableNames()) {
            // Spark's estimates fail on a TIMESTAMP_NTZ, so it reads instants.
            String columns =
                    SparkTypes.of(reckon.table(table).columns()).toDDL().replace("TIMESTAMP_NTZ", "TIMESTAMP");
            spark.sql("CREATE TABLE %s (%s) USING parquet LOCATION '%s'"
                    .formatted(table, columns, tables.resolve(table).toUri()));
            spark.sql("ANALYZE TABLE " + table + " COMPUTE STATISTICS FOR ALL COLUMNS");
        }
    }

    /** Runs the race, and exits with 1 if an answer differs. */
    public static void main(String[] arguments) throws IOException {
        List<JsonNode> workload = read(Path.of(arguments[1]));
        int count = Integer.parseInt(arguments[3]);
        Duration limit = Duration.ofSeconds(Long.parseLong(arguments[4]));
        SparkRace race = new SparkRace(Path.of(arguments[0]), Path.of(arguments[2]));
        System.out.println("Warming up on other queries");
        race.run(bySize(workload.reversed().subList(0, 2 * WARM_UP)).subList(0, WARM_UP), limit);
        boolean right = race.run(bySize(workload.subList(0, count)), limit);
        System.exit(right ? 0 : 1);
    }

    /** Times each query once on each side, prints the score, and says whether all answers agreed. */
    public boolean run(List<String> queries, Duration limit) {
        List<Lap> ours = queries.stream().map(this::withReckon).toList();
        double theirTotal = 0;
        double ourTotal = 0;
        boolean right = true;
        int done = 0;
        System.out.printf("%5s %10s %10s%n", "query", "Spark ms", "Reckon ms");
        for (Lap our : ours) {
            String sql = queries.get(done);
            Lap their = CompletableFuture.<@Nullable Lap>supplyAsync(() -> alone(sql))
                    .completeOnTimeout(null, limit.toMillis(), TimeUnit.MILLISECONDS)
                    .join();
            if (their == null) {
                break;
            }
            boolean same = our.rows().equals(their.rows());
            System.out.printf("%5d %10.0f %10.0f%s%n", ++done, their.millis(), our.millis(), same ? "" : "  WRONG");
            theirTotal += their.millis();
            ourTotal += our.millis();
            right &= same;
        }
        print("The " + done + " that Spark finished:", theirTotal, ourTotal);
        if (done < queries.size()) {
            print(
                    "All, with Spark's time a lower bound:",
                    theirTotal + limit.toMillis(),
                    ours.stream().mapToDouble(Lap::millis).sum());
        }
        return right;
    }

    private Lap withReckon(String sql) {
        return Lap.of(() -> reckon.connect().query(sql).toList().stream());
    }

    private Lap alone(String sql) {
        return Lap.of(() -> spark.sql(sql).collectAsList().stream()
                .map(row -> CollectionConverters.asJava(row.toSeq()).stream()
                        .map(value -> value instanceof Instant at ? LocalDateTime.ofInstant(at, ZoneOffset.UTC) : value)
                        .toList()));
    }

    private static void print(String title, double theirs, double ours) {
        System.out.printf(
                "%s %.0f ms alone, %.0f ms with Reckon, which is %.2f of it%n", title, theirs, ours, ours / theirs);
    }

    /** A workload's queries of three or more tables. Two tables have three sizes: each one's, and that of their join. */
    public static List<JsonNode> read(Path workload) throws IOException {
        return new ObjectMapper()
                .readerFor(JsonNode.class).<JsonNode>readValues(Files.readString(workload)).readAll().stream()
                        .filter(query -> query.path("sizes").size() > 3)
                        .toList();
    }

    /** Their SQL, from the smallest join to the largest. */
    public static List<String> bySize(List<JsonNode> queries) {
        return queries.stream()
                .sorted(Comparator.comparingLong(query -> query.path("rows").asLong()))
                .map(query -> "SELECT " + query.path("select").asText() + " "
                        + query.path("from").asText()
                        + (query.has("group")
                                ? " GROUP BY " + query.path("group").asText()
                                : ""))
                .toList();
    }

    private static void convert(Path catalog, Path tables, Path work) throws IOException {
        try (Reckon source = Reckon.open(catalog.toString(), new Settings().cacheFolder(work))) {
            for (String table : source.catalog().tableNames()) {
                new TableWriter(tables, table, Map.of())
                        .write(
                                source.table(table).columnNames(),
                                source.convert(SqlText.of("SELECT * FROM " + table))
                                        .rel()
                                        .getRowType(),
                                () -> source.connect().query("SELECT * FROM " + table));
                // The catalog's own declaration has the keys.
                Files.delete(tables.resolve(table).resolve(SchemaFile.OWN_NAME));
            }
        }
        Files.copy(catalog.resolve("schema.sql"), tables.resolve("schema.sql"));
    }
}
