package dev.reckon.optimizer.physical;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.optimizer.physical.Partitioning.Hashed;
import dev.reckon.optimizer.physical.Partitioning.Scattered;
import dev.reckon.optimizer.planning.Planning;
import dev.reckon.optimizer.rel.Bucketing;
import dev.reckon.optimizer.rel.Equality;
import dev.reckon.optimizer.rel.JoinDistribution;
import dev.reckon.optimizer.rel.JoinMethod;
import dev.reckon.optimizer.session.Session;
import dev.reckon.optimizer.target.Capability;
import dev.reckon.optimizer.target.Target;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.apache.calcite.jdbc.JavaTypeFactoryImpl;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.ImmutableBitSet;
import org.junit.jupiter.api.Test;

/** The left side has columns 0 and 1, and the right side 10 and 11. */
class JoinOptionsTest {
    private static final RelDataType INTEGER = new JavaTypeFactoryImpl().createSqlType(SqlTypeName.INTEGER);
    private static final Target TARGET = Target.named("cluster")
            .withCapabilities(Capability.MERGE_JOIN, Capability.EXCHANGE, Capability.LOOKUP_JOIN);
    private static final Session CLUSTER = Session.defaults().with("workers", "8");
    private static final PhysicalProperties SCATTERED = PhysicalProperties.unordered(new Scattered(8));
    private static final List<JoinKey> ON_FIRST = List.of(key(0, 10));

    @Test
    void broadcastGivesWayToTheMemoryLimit() {
        Side huge = new Side(1e10, 100, SCATTERED);
        Side hundredMegabytes = new Side(1e6, 100, SCATTERED);
        assertThat(best(CLUSTER, huge, hundredMegabytes, ON_FIRST, JoinRelType.INNER)
                        .distribution())
                .isEqualTo(JoinDistribution.BROADCAST);
        assertThat(best(CLUSTER.with("join_memory_mb", "50"), huge, hundredMegabytes, ON_FIRST, JoinRelType.INNER)
                        .distribution())
                .isEqualTo(JoinDistribution.REPARTITIONED);
    }

    @Test
    void sideThatIsPaddedForIsNeverBroadcast() {
        for (JoinRelType type : List.of(JoinRelType.RIGHT, JoinRelType.FULL)) {
            assertThat(options(CLUSTER, new Side(1e9, 8, SCATTERED), new Side(1, 8, SCATTERED), ON_FIRST, type))
                    .noneMatch(option -> option.distribution() == JoinDistribution.BROADCAST);
        }
    }

    @Test
    void bucketsLineUpOnlyUnderOneFunctionAndKeyOrder() {
        List<JoinKey> straight = List.of(key(0, 10), key(1, 11));
        Side left = sortedBuckets("murmur", 0, 1);
        assertThat(colocated(left, sortedBuckets("murmur", 10, 11), straight)).isTrue();
        assertThat(colocated(left, sortedBuckets("hive", 10, 11), straight)).isFalse();
        assertThat(colocated(left, sortedBuckets("murmur", 11, 10), straight)).isFalse();
        assertThat(colocated(left, sortedBuckets("murmur", 10, 11), ON_FIRST)).isFalse();
    }

    @Test
    void onlyThePreservedSidePassesItsPropertiesOn() {
        Side left = sortedBuckets("murmur", 0);
        Side right = sortedBuckets("murmur", 10);
        assertThat(best(CLUSTER, left, right, ON_FIRST, JoinRelType.LEFT).output())
                .isEqualTo(left.properties());
        assertThat(best(CLUSTER, left, right, ON_FIRST, JoinRelType.RIGHT).output())
                .isEqualTo(right.properties());
        assertThat(best(CLUSTER, left, right, ON_FIRST, JoinRelType.FULL).output())
                .isEqualTo(PhysicalProperties.unordered(new Scattered(16)));
    }

    @Test
    void lookupNeedsKeysAndFewProbes() {
        Session session = Session.defaults();
        Side indexed = new Side(
                1e8,
                8,
                new PhysicalProperties(
                        Partitioning.SINGLE, List.of(), ImmutableBitSet.of(), List.of(ImmutableBitSet.of(10))));
        Side few = new Side(10, 8, PhysicalProperties.SINGLE);
        Side many = new Side(1e9, 8, PhysicalProperties.SINGLE);
        assertThat(best(session, few, indexed, ON_FIRST, JoinRelType.INNER).method())
                .isEqualTo(JoinMethod.LOOKUP);
        assertThat(best(session, many, indexed, ON_FIRST, JoinRelType.INNER).method())
                .isEqualTo(JoinMethod.HASH);
        assertThat(options(session, few, indexed, List.of(key(0, 11)), JoinRelType.INNER))
                .noneMatch(option -> option.method() == JoinMethod.LOOKUP);
        assertThat(options(session, few, sortedBuckets("murmur", 10), ON_FIRST, JoinRelType.INNER))
                .noneMatch(option -> option.method() == JoinMethod.LOOKUP);
    }

    private static boolean colocated(Side left, Side right, List<JoinKey> keys) {
        return options(CLUSTER, left, right, keys, JoinRelType.INNER).stream()
                .anyMatch(option -> option.distribution() == JoinDistribution.COLOCATED);
    }

    private static Side sortedBuckets(String function, Integer... keys) {
        Bucketing bucketing =
                new Bucketing(function, Arrays.stream(keys).map(_ -> "INTEGER").toList(), 16);
        List<RelFieldCollation> order =
                Arrays.stream(keys).map(RelFieldCollation::new).toList();
        return new Side(
                1e6,
                8,
                new PhysicalProperties(new Hashed(List.of(keys), bucketing), order, ImmutableBitSet.of(), List.of()));
    }

    private static JoinKey key(int left, int right) {
        return new JoinKey(left, right, INTEGER, Equality.Kind.EQUAL);
    }

    private static JoinOption best(Session session, Side left, Side right, List<JoinKey> keys, JoinRelType type) {
        return options(session, left, right, keys, type).stream()
                .min(Comparator.comparingDouble(option -> option.totalCost(left.rows(), right.rows())))
                .orElseThrow();
    }

    private static List<JoinOption> options(
            Session session, Side left, Side right, List<JoinKey> keys, JoinRelType type) {
        return new JoinOptions(new Planning(session, TARGET)).of(left, right, keys, type, left.rows());
    }
}
