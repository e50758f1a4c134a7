package dev.reckon.tests.physical;

import static dev.reckon.tests.physical.InProcess.nodes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.engine.Engine;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.Settings;
import dev.reckon.engine.text.SqlText;
import dev.reckon.optimizer.rel.BucketExchange;
import dev.reckon.optimizer.rel.BucketSort;
import dev.reckon.optimizer.rel.JoinMethod;
import dev.reckon.optimizer.rel.PhysicalJoin;
import dev.reckon.optimizer.session.Session;
import dev.reckon.testing.Answer;
import dev.reckon.testing.tpc.TpcQuery;
import java.nio.file.Path;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Sort;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The bucketed forms of the TPC-H tables. */
class TpchLayoutsTest {
    private static Reckon reckon;

    @BeforeAll
    static void open(@TempDir Path cache) {
        reckon = Reckon.open("tpch:0.002", new Settings().cacheFolder(cache).engine(Engine.CALCITE));
        assertThat(reckon.catalog().tableNames()).hasSize(8);
        assertThat(reckon.catalog().namesOnOffer()).hasSize(16);
    }

    @AfterAll
    static void close() {
        reckon.close();
    }

    @Test
    void sortedTablesMergeAndTheirTwinsHash() {
        String sql = "SELECT * FROM orders%1$s JOIN lineitem%1$s ON o_orderkey = l_orderkey";
        RelNode sorted = plan(sql.formatted("_BS"));
        RelNode shuffled = plan(sql.formatted("_b"));
        assertThat(nodes(sorted, PhysicalJoin.class))
                .extracting(PhysicalJoin::method)
                .containsExactly(JoinMethod.MERGE);
        assertThat(nodes(shuffled, PhysicalJoin.class))
                .extracting(PhysicalJoin::method)
                .containsExactly(JoinMethod.HASH);
        assertThat(nodes(sorted, RelNode.class))
                .noneMatch(
                        node -> node instanceof BucketExchange || node instanceof BucketSort || node instanceof Sort);
        run(sorted).assertSameRowsAs(run(shuffled)).assertSameRowsAs(run(plan(sql.formatted(""))));
    }

    @Test
    void queriesThatJoinOnBucketKeysKeepTheirAnswers() {
        for (TpcQuery query : TpcQuery.tpch()) {
            if (Set.of("q3", "q4", "q12", "q16", "q18", "q21").contains(query.name())) {
                String sorted = query.sql().replaceAll("\\b(orders|lineitem|part|partsupp)\\b", "$1_bs");
                run(plan(sorted)).assertSameRowsAs(run(plan(query.sql())));
            }
        }
    }

    private static RelNode plan(String sql) {
        return reckon.plan(reckon.convert(SqlText.of(sql)), Session.defaults()).rel();
    }

    private static Answer run(RelNode plan) {
        return Answer.of(reckon.backend().run(plan));
    }
}
