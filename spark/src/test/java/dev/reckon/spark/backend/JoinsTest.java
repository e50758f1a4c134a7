package dev.reckon.spark.backend;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.engine.Engine;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.backend.Rewrite;
import dev.reckon.engine.catalog.FileTable;
import dev.reckon.engine.text.SqlText;
import dev.reckon.optimizer.session.Session;
import dev.reckon.spark.TestSpark;
import dev.reckon.testing.Answer;
import dev.reckon.testing.TestCatalog;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Spark's executed plan has the joins that Reckon chose. */
class JoinsTest {
    private static final TestCatalog CATALOG = new TestCatalog()
            .tableAs("facts", "SELECT range AS id, range % 5000 AS k, nullif(range % 7, 0) AS n FROM range(20000)")
            .tableAs("others", "SELECT range AS k, range % 3 AS v FROM range(5000)")
            .tableAs("few", "SELECT range AS v FROM range(3)");
    private static final String BUCKETS = "WITH (bucketed_by = ARRAY['%s'], bucket_count = 4, sorted_by = ARRAY['%s'])";

    private static Reckon reckon;
    private static SparkBackend backend;

    @BeforeAll
    static void open() {
        reckon = CATALOG.open(Engine.SPARK);
        backend = new SparkBackend(TestSpark::session);
    }

    @AfterAll
    static void close() {
        backend.close();
        reckon.close();
        CATALOG.close();
    }

    private static void create(String name, String key, String order, String query) {
        reckon.connect().execute("CREATE TABLE %s %s AS %s".formatted(name, BUCKETS.formatted(key, order), query));
    }

    private static String executed(String sql, Session session) {
        RelNode plan = reckon.plan(reckon.convert(SqlText.of(sql)), session).rel();
        Answer.of(backend.run(plan)).assertSameRowsAs(CATALOG.asWritten(sql));
        return ExecutedPlans.of(backend.dataset(plan));
    }

    private static Session defaults() {
        return reckon.connect().session();
    }

    @Test
    void mergesBucketedSortedTablesWithNoExchangeAndNoSort() {
        create("facts_bs", "k", "k", "SELECT * FROM facts");
        create("others_bs", "k", "k", "SELECT * FROM others");

        ExecutedPlans.assertMergesInPlace(
                executed("SELECT id, v FROM facts_bs f JOIN others_bs o ON f.k = o.k WHERE id < 19000", defaults()));
    }

    @Test
    void sortsBucketsWhoseNullsAreNotWhereSparkHasThem() {
        create("nulls_last", "n", "n", "SELECT id, n FROM facts WHERE id < 50");
        create("nulls_first", "n", "n NULLS FIRST", "SELECT id, n FROM facts WHERE id < 50");
        String join = "SELECT a.id, b.id FROM %1$s a FULL JOIN %1$s b ON a.n = b.n";
        Session merging = defaults().with("merge_join", "force");

        assertThat(executed(join.formatted("nulls_last"), merging))
                .contains("Sort [")
                .doesNotContain("Exchange");
        ExecutedPlans.assertMergesInPlace(executed(join.formatted("nulls_first"), merging));
    }

    @Test
    void takesEachMethodFromThePlan() {
        String sql = "SELECT id, v FROM facts f JOIN others o ON f.k = o.k";

        assertThat(executed(sql, defaults())).containsPattern("BroadcastHashJoin .*BuildRight");
        assertThat(executed(sql, defaults().with("workers", "64"))).containsPattern("ShuffledHashJoin .*BuildRight");
        assertThat(executed(sql, defaults().with("join_memory_mb", "0"))).contains("SortMergeJoin");
    }

    @Test
    void keepsThePlannedOrder() {
        String sql = "SELECT /*+ ORDERED */ id FROM facts f JOIN others o ON f.k = o.k JOIN few ON few.v = o.v";

        assertThat(executed(sql, defaults())).containsPattern("(?s)Join \\[v#.*Join \\[k#");
    }

    @Test
    void rewritesToTextThatSparkRunsAlone() {
        String sql = "SELECT v, count(*) / 7 FROM facts f JOIN others o ON f.k = o.k GROUP BY v";
        Rewrite rewrite = reckon.connect().rewrite(SqlText.of(sql));
        SparkSession spark = TestSpark.session().newSession();
        for (String table : List.of("facts", "others")) {
            FileTable files = (FileTable) reckon.table(table);
            spark.read().parquet(files.path().toString()).createOrReplaceTempView(table);
        }
        rewrite.setup().forEach(spark::sql);

        assertThat(rewrite.sql()).contains("/*+ BROADCAST */");
        assertThat(spark.sql(rewrite.sql()).collectAsList())
                .map(row -> row.mkString(", "))
                .containsExactlyInAnyOrderElementsOf(CATALOG.asWritten(sql).lines());
    }
}
