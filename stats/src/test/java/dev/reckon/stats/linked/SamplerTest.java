package dev.reckon.stats.linked;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.reckon.stats.linked.gather.Manifest;
import dev.reckon.stats.linked.gather.SampleGroup;
import dev.reckon.stats.linked.gather.SampleSource;
import dev.reckon.stats.linked.gather.Sampler;
import dev.reckon.stats.value.ValueType;
import dev.reckon.stats.vector.Hashes;
import dev.reckon.stats.vector.LongVector;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class SamplerTest {
    private static final int ROWS = 512;
    private static final int USERS = 8_000;
    private static final int POSTS = 30_000;
    private static final int NEWCOMERS_FROM = 100_000;

    private final MemoryTable users = new MemoryTable("users", USERS)
            .numbers("id", i -> i)
            .column("name", ValueType.STRING, i -> i % 5 == 0 ? null : "name " + i % 50)
            .column("height", ValueType.FLOAT, i -> i % 7 == 0 ? Double.NaN : i / 8.0);
    private final MemoryTable posts = new MemoryTable("posts", POSTS)
            .numbers("user_id", SamplerTest::author)
            .numbers("editor_user_id", i -> i % 2 == 0 ? author(i) : null)
            .numbers("score", i -> i % 10);

    /** Low numbers write the most; and one newcomer writes all of some late posts. */
    private static @Nullable Object author(int post) {
        double lot = (Hashes.ofLong(post) >>> 11) * 0x1p-53;
        return post >= NEWCOMERS_FROM ? (Object) (USERS + 1) : post % 50 == 0 ? null : (int) (USERS * Math.pow(lot, 4));
    }

    @Test
    void keepsToTheSizeAndKeepsASmallTableWhole() {
        SampleGroup group = sampler(ROWS).gather();
        assertThat(group.sample(users.name()).size()).isBetween(ROWS - 8, ROWS);
        assertThat(group.sample(posts.name()).size()).isBetween(ROWS - 8, ROWS);

        TableSample whole = sampler(USERS).gather().sample(users.name());
        assertThat(whole.size()).isEqualTo(USERS);
        assertThat(IntStream.range(0, USERS).mapToDouble(whole::chance)).containsOnly(1.0);
    }

    @Test
    void countsTheKeyOfEverySampledRowExactly() {
        assertThat(wrongCounts(sampler(ROWS).gather(), false)).isZero();
    }

    @Test
    void chancesAddUpToTheTableAndItsKeys() {
        TableSample sample = sampler(4 * ROWS).gather().sample(posts.name());
        Link link = link(sample, "user_id");

        assertThat(IntStream.range(0, sample.size())
                        .mapToDouble(row -> 1 / sample.chance(row))
                        .sum())
                .isCloseTo(POSTS, withinPercentage(6));
        assertThat(IntStream.range(0, link.keptChances().length)
                        .mapToDouble(key -> link.counts()[key] / link.keptChances()[key])
                        .sum())
                .isCloseTo(0.98 * POSTS, withinPercentage(3));
    }

    @Test
    void holdsTheParentRowAndSeveralChildRowsOfEachHeavyKey() {
        SampleGroup group = sampler(ROWS).gather();

        assertThat(values(group.sample(users.name()), "id").boxed()).contains(0L, 1L, 2L, 3L, 4L, 5L);
        assertThat(values(group.sample(posts.name()), "user_id").filter(user -> user == 0))
                .hasSizeGreaterThan(30);
    }

    @Test
    void givesTheSameBytesHoweverTheRowsAreDealtOut() {
        SampleGroup serial = sampler(ROWS).gather();
        for (MemoryTable table : List.of(users, posts)) {
            table.collectors = 5;
            table.batchRows = 333;
        }
        SampleGroup parallel = sampler(ROWS).gather();

        assertThat(parallel.sample(users.name()).encode())
                .isEqualTo(serial.sample(users.name()).encode());
        assertThat(parallel.sample(posts.name()).encode())
                .isEqualTo(serial.sample(posts.name()).encode());
        assertThat(parallel.encodeDraws()).isEqualTo(serial.encodeDraws());
    }

    @Test
    void survivesTheStore() {
        SampleGroup group = sampler(ROWS).gather();
        SampleGroup read = stored(group);
        TableSample before = group.sample(users.name());
        TableSample after = read.sample(users.name());

        assertThat(read.manifest()).isEqualTo(group.manifest());
        assertThat(read.encodeDraws()).isEqualTo(group.encodeDraws());
        assertThat(after.links()).usingRecursiveComparison().isEqualTo(before.links());
        for (int column = 0; column < before.columns().size(); column++) {
            for (int row = 0; row < before.size(); row++) {
                assertThat(after.rows().column(column).value(row))
                        .isEqualTo(before.rows().column(column).value(row));
            }
        }
    }

    @Test
    void readsOnlyAnAddedPartition() {
        SampleGroup earlier = stored(sampler(ROWS).gather());
        posts.put("second", POSTS, POSTS + 9_000);
        SampleGroup refreshed = refresh(earlier);
        TableSample sample = refreshed.sample(posts.name());

        assertThat(users.partitionsRead).isEmpty();
        assertThat(posts.partitionsRead).containsExactly("second");
        assertThat(sample.tableRows()).isEqualTo(POSTS + 9_000);
        assertThat(sample.size()).isBetween(ROWS - 8, ROWS);
        assertThat(wrongCounts(refreshed, true)).isZero();
        assertThat(link(refreshed.sample(users.name()), "id").domain())
                .isEqualTo(link(sample, "user_id").domain());
    }

    @Test
    void readsOnlyTheTableInWhichAPartitionChanged() {
        SampleGroup earlier = stored(sampler(ROWS).gather());
        posts.put("first", 5_000, POSTS);
        SampleGroup refreshed = refresh(earlier);

        assertThat(users.partitionsRead).isEmpty();
        assertThat(refreshed.sample(posts.name()).tableRows()).isEqualTo(POSTS - 5_000);
        assertThat(wrongCounts(refreshed, false)).isZero();
    }

    @Test
    void startsOverWhenANewKeyIsHeavy() {
        SampleGroup earlier = stored(sampler(ROWS).gather());
        posts.put("second", NEWCOMERS_FROM, NEWCOMERS_FROM + 5_000);
        Link link = link(refresh(earlier).sample(posts.name()), "user_id");

        assertThat(users.partitionsRead).isNotEmpty();
        assertThat(IntStream.range(0, link.keptChances().length).filter(key -> link.counts()[key] == 5_000))
                .singleElement()
                .matches(key -> link.keptChances()[key] == 1);
    }

    @Test
    void samplesAnEmptyTableAndOneOfNulls() {
        MemoryTable none = new MemoryTable("none", 0).numbers("u", i -> i).refers(List.of("u"), "users", List.of("id"));
        MemoryTable nulls =
                new MemoryTable("nulls", 2_000).numbers("u", _ -> null).refers(List.of("u"), "users", List.of("id"));
        List<SampleSource> sources = List.of(users, none, nulls);
        Manifest manifest = Manifest.of(sources, KeyDomainsTest.find(users, none, nulls), ROWS)
                .getFirst();
        SampleGroup group = stored(new Sampler(manifest, sources, Runnable::run).gather());

        assertThat(group.sample(none.name()).size()).isZero();
        assertThat(group.sample(nulls.name()).size()).isEqualTo(ROWS);
        assertThat(link(group.sample(nulls.name()), "u").keys()).containsOnly(Link.NULL_KEY);
    }

    private Sampler sampler(int rows) {
        List<SampleSource> sources = List.of(users, posts);
        List<Manifest> groups = Manifest.of(sources, KeyDomainsTest.find(users, posts), rows);
        assertThat(groups).hasSize(1);
        return new Sampler(groups.getFirst(), sources, Runnable::run);
    }

    private SampleGroup refresh(SampleGroup earlier) {
        Sampler sampler = sampler(ROWS);
        users.partitionsRead.clear();
        posts.partitionsRead.clear();
        return sampler.refresh(earlier);
    }

    private static SampleGroup stored(SampleGroup group) {
        return SampleGroup.decode(
                        Manifest.decode(MemorySegment.ofArray(group.manifest().encode())),
                        MemorySegment.ofArray(group.encodeDraws()),
                        table -> TableSample.decode(
                                MemorySegment.ofArray(group.sample(table).encode())))
                .orElseThrow();
    }

    /** Of the sampled users, or of those that are kept keys, how many have a wrong count of posts. */
    private long wrongCounts(SampleGroup group, boolean keptOnly) {
        Multiset<Object> actual = HashMultiset.create();
        posts.all("user_id").filter(Objects::nonNull).forEach(actual::add);
        TableSample sample = group.sample(users.name());
        long[] ids = values(sample, "id").toArray();
        int[] keys = link(sample, "id").keys();
        Link link = link(group.sample(posts.name()), "user_id");
        return IntStream.range(0, ids.length)
                .filter(row -> !keptOnly || keys[row] < link.keptChances().length)
                .filter(row -> (int) link.counts()[keys[row]] != actual.count((int) ids[row]))
                .count();
    }

    private static Link link(TableSample sample, String column) {
        return sample.links().stream()
                .filter(link -> link.columns().equals(List.of(column)))
                .findFirst()
                .orElseThrow();
    }

    private static LongStream values(TableSample sample, String column) {
        LongVector vector = (LongVector) sample.rows().column(sample.columns().indexOf(column));
        return IntStream.range(0, sample.size())
                .filter(row -> !vector.isNull(row))
                .mapToLong(row -> vector.values()[row]);
    }
}
