package dev.reckon.engine;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A table of four rows that breaks its declared key and NOT NULL. */
public final class SmallCatalog {
    private SmallCatalog() {}

    public static Path write(Path parent) throws IOException {
        Path data = Files.createDirectory(parent.resolve("data"));
        Files.writeString(data.resolve("schema.sql"), """
                CREATE TABLE t (id INT PRIMARY KEY, n INT NOT NULL REFERENCES t, s CHAR(5), price DECIMAL(5, 2), seen TIMESTAMP)
                """);
        Files.writeString(data.resolve("t.csv"), """
                id,n,s,price,seen
                1,7,a,1.50,2024-01-31 10:00:00.000001
                2,2,"a ",2.25,2024-02-01 00:00:00
                2,,b_,,
                4,2000000000,伐,0.10,2024-03-01 23:59:59
                """);
        return data;
    }

    public static Reckon open(Path parent) throws IOException {
        return Reckon.open(write(parent).toString(), new Settings().cacheFolder(parent.resolve("cache")));
    }

    /** The rows, with spaces between values and semicolons between rows. */
    public static String answer(Client client, String sql) {
        return ((Result.Table) client.execute(sql))
                .rows().toList().stream()
                        .map(row -> row.stream().map(ValueText::of).collect(joining(" ")))
                        .collect(joining("; "));
    }
}
