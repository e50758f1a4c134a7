package dev.reckon.tests.estimate;

import dev.reckon.testing.TestCatalog;

/** Tables with skew, NULLs, a calendar and a composite key, whose columns are otherwise independent. */
final class Shop {
    private Shop() {}

    static TestCatalog catalog() {
        return new TestCatalog()
                .tableAs("sale", """
                        SELECT i::INT AS id,
                               (hash(i * 32 + 1) % 1500)::INT AS customer,
                               (hash(i * 32 + 2) % 200)::INT AS item,
                               ((hash(i * 32 + 2) % 200 + hash(i * 32 + 3) % 4 * 13) % 50)::INT AS supplier,
                               (3650 + hash(i * 32 + 4) % 730)::INT AS day_id,
                               floor(1000 * pow(hash(i * 32 + 5) % 10007 / 10007, 6))::INT AS skewed,
                               CASE WHEN hash(i * 32 + 6) % 5 > 0 THEN (hash(i * 32 + 7) % 50 + 1)::INT END AS quantity,
                               (hash(i * 32 + 8) % 100000 / 100)::DECIMAL(10, 2) AS price,
                               (hash(i * 32 + 9) % 1000003) / 1000003 AS weight,
                               CASE WHEN hash(i * 32 + 10) % 10 > 0 THEN hash(i * 32 + 11) % 4 = 0 END AS gift,
                               DATE '2020-01-01' + (hash(i * 32 + 12) % 1461)::INT AS shipped,
                               md5(i::VARCHAR)[1:10] AS code,
                               ['air', 'air', 'air', 'rail', 'road', 'sea mail'][1 + (hash(i * 32 + 13) % 6)::INT] AS mode
                        FROM range(20000) t(i)""")
                .tableAs("customer", """
                        SELECT i::INT AS id, (hash(i * 32 + 20) % 25)::INT AS nation, (hash(i * 32 + 21) % 5)::INT AS segment
                        FROM range(2000) t(i)""")
                .tableAs("stock", """
                        SELECT i::INT AS item, ((i + s * 13) % 50)::INT AS supplier, (hash(i * 32 + s) % 100)::INT AS units
                        FROM range(200) t(i), range(4) u(s)""")
                .tableAs("calendar", """
                        SELECT i::INT AS id, (2000 + i // 365)::INT AS yr, (i % 7)::INT AS weekday
                        FROM range(14600) t(i) ORDER BY i""");
    }
}
