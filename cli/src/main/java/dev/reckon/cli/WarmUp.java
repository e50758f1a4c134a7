package dev.reckon.cli;

import dev.reckon.cli.print.Console;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Goes once through what users commonly do, so that the JVM can record its ahead-of-time cache. */
public final class WarmUp {
    private static final String SCHEMA = """
            CREATE TABLE shops (id INTEGER PRIMARY KEY, name VARCHAR(20) NOT NULL, opened DATE);
            CREATE TABLE sales (id BIGINT, shop INTEGER REFERENCES shops, price DECIMAL(9, 2), sold TIMESTAMP);
            CREATE TABLE planned (shop INTEGER, goal DOUBLE);
            """;

    private static final String QUERIES = """
            SELECT s.name, count(*), sum(x.price * 2), avg(t.weight), max_by(x.id, x.sold), max_by(x.price, x.sold)
            FROM shops s JOIN sales x ON x.shop = s.id, tags t, planned p
            WHERE t.shop = s.id AND p.shop = s.id AND s.name LIKE 's%' AND t.tag IN ('t1', 't2') AND p.goal > 0.5
              AND (x.price BETWEEN 1 AND 50 OR x.sold < '2024-01-09') AND s.opened IS NOT NULL
            GROUP BY s.name HAVING count(*) > 1 ORDER BY 2 DESC LIMIT 5;
            WITH totals AS (SELECT shop, sum(price) AS total FROM sales GROUP BY ROLLUP (shop))
            SELECT name, rank() OVER (ORDER BY total), CASE WHEN total > 9 THEN total / 3 END, coalesce(total, 0)::int
            FROM shops LEFT JOIN totals ON shop = id
            WHERE EXISTS (SELECT 1 FROM tags WHERE tags.shop = shops.id) AND id NOT IN (SELECT shop FROM planned)
              AND opened < DATE '2025-01-01' - INTERVAL '1' MONTH AND id <= (SELECT max(shop) FROM sales);
            SELECT * FROM sales x, shops s, tags t WHERE x.shop = s.id AND t.shop = s.id AND x.id = 7;
            SELECT DISTINCT extract(YEAR FROM sold) FROM sales UNION ALL SELECT count(DISTINCT tag) FROM tags;
            """;

    private WarmUp() {}

    /** Takes an empty folder to work in, and exits with 1 if any step fails. */
    public static void main(String[] arguments) throws IOException {
        System.exit(run(Path.of(arguments[0])) ? 0 : 1);
    }

    static boolean run(Path folder) throws IOException {
        String data = writeTables(Files.createDirectory(folder.resolve("data"))).toString();
        String stats = "--stats=" + folder.resolve("stats");
        return List.of(
                        List.of("analyze", data, stats),
                        List.of("stats", data, stats),
                        List.of("explain", data, stats, QUERIES),
                        List.of("explain", data, stats, QUERIES, "--format=json"),
                        List.of("rewrite", data, stats, QUERIES, "--format=json"),
                        List.of("query", data, stats, QUERIES),
                        List.of("query", data, stats, QUERIES, "--format=csv"))
                .stream()
                .allMatch(command -> Main.run(
                                new Console(OutputStream.nullOutputStream(), System.err, false),
                                command.toArray(String[]::new))
                        == 0);
    }

    private static Path writeTables(Path data) throws IOException {
        StringBuilder shops = new StringBuilder("id,name,opened\n");
        StringBuilder sales = new StringBuilder("id,shop,price,sold\n");
        StringBuilder tags = new StringBuilder("shop,tag,weight\n");
        for (int i = 10; i < 29; i++) {
            shops.append("%1$s,s%1$s,2024-01-%1$s\n".formatted(i));
            sales.append(
                    "%1$s,%1$s,%1$s.50,2024-01-%1$s 10:00:00\n".formatted(i).repeat(i));
            tags.append("%s,t%s,0.%1$s\n".formatted(i, i % 3));
        }
        Files.writeString(data.resolve("shops.csv"), shops);
        Files.writeString(data.resolve("sales.csv"), sales);
        Files.writeString(data.resolve("tags.csv"), tags);
        Files.writeString(data.resolve("schema.sql"), SCHEMA);
        Files.writeString(data.resolve("statistics.json"), "{\"planned\": {\"rows\": 100}}");
        return data;
    }
}
