package dev.reckon.tests.faults;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.engine.Reckon;
import dev.reckon.engine.Settings;
import dev.reckon.testing.Answer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Two CSV tables whose answers are known, with their statistics beside them. */
record Shop(Path root) {
    static final int ORDERS = 600;
    static final int CUSTOMERS = 20;

    /** Its join and its filter are both removed by facts. */
    static final String QUERY =
            "SELECT count(*), sum(amount) FROM %s JOIN customers c ON customer = c.id WHERE amount >= 0";

    static final int SUM = ORDERS * (ORDERS - 1) / 2;
    static final String ANSWER = ORDERS + ", " + SUM;

    static Shop in(Path root) throws IOException {
        Shop shop = new Shop(root);
        Files.createDirectories(shop.data().resolve("orders"));
        shop.write("schema.sql", """
                CREATE TABLE customers (id INTEGER PRIMARY KEY, name VARCHAR);
                CREATE TABLE orders (id INTEGER, customer INTEGER REFERENCES customers, amount INTEGER, region INTEGER);
                """);
        shop.write(
                "customers.csv",
                IntStream.range(0, CUSTOMERS)
                        .mapToObj(id -> id + ",customer " + id)
                        .collect(joining("\n", "id,name\n", "\n")));
        shop.writeOrders();
        Files.writeString(shop.spec(), """
        {"table": "orders", "timeColumn": "id", "timeUnit": "HOURS", "dimensions": ["customer"], "metrics": ["amount"],
         "1day.mergeType": "rollup", "1day.roundBucketTimePeriod": "1d"}""");
        return shop;
    }

    static String copy(String table) {
        return "CREATE TABLE " + table + " WITH (partitioned_by = ARRAY['region'], bucketed_by = ARRAY['customer'],"
                + " bucket_count = 2, sorted_by = ARRAY['customer']) AS SELECT * FROM orders";
    }

    /** The same rows each time, in new files. */
    void writeOrders() throws IOException {
        for (int region = 0; region < 2; region++) {
            int first = region * ORDERS / 2;
            write(
                    "orders/region=" + region + "/0.csv",
                    IntStream.range(first, first + ORDERS / 2)
                            .mapToObj(id -> (id + 1000) + "," + id % CUSTOMERS + "," + id)
                            .collect(joining("\n", "id,customer,amount\n", "\n")));
        }
    }

    void write(String name, String text) throws IOException {
        Path file = data().resolve(name);
        Files.createDirectories(file.getParent());
        Files.move(
                Files.writeString(Files.createTempFile(root, "new", ""), text), file, StandardCopyOption.ATOMIC_MOVE);
    }

    Path data() {
        return root.resolve("data");
    }

    Path spec() {
        return root.resolve("spec.json");
    }

    Path statistics() {
        return root.resolve("statistics");
    }

    Settings settings(List<String> warnings) {
        return new Settings().cacheFolder(root).listener(warnings::add);
    }

    Reckon open(List<String> warnings) {
        return Reckon.open(data().toString(), settings(warnings));
    }

    static void assertWhole(Reckon reckon, String orders) {
        assertThat(Answer.of(reckon.connect().query(QUERY.formatted(orders))).lines())
                .as(orders)
                .containsExactly(ANSWER);
    }

    /** Asks what the rollup can answer, if there is one. */
    static void assertSum(Reckon reckon, String table) {
        assertThat(Answer.of(reckon.connect().query("SELECT sum(amount) FROM " + table))
                        .lines())
                .containsExactly(String.valueOf(SUM));
    }

    /** What belongs to a write that is not over. */
    List<Path> drafts() throws IOException {
        return filesUnder(root).stream()
                .filter(file -> root.relativize(file).toString().contains(".reckon-"))
                .toList();
    }

    static List<Path> filesUnder(Path folder) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(Files::isRegularFile).sorted().toList();
        }
    }
}
