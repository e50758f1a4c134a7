package dev.reckon.engine.rollup;

import static dev.reckon.engine.rollup.Metrics.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.rollup.level.Aggregation;
import dev.reckon.engine.rollup.level.Definition;
import dev.reckon.engine.rollup.level.Level;
import dev.reckon.engine.rollup.level.MergeType;
import dev.reckon.engine.rollup.spec.Definer;
import dev.reckon.engine.rollup.spec.SpecReader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SpecTest {
    private static final String DAILY = "'d.mergeType': 'rollup', 'd.roundBucketTimePeriod': '1d'";

    @TempDir
    static Path folder;

    private static Metrics metrics;

    @BeforeAll
    static void open() throws IOException {
        metrics = new Metrics(folder);
        metrics.declare("ts TIMESTAMP, born DATE, sent BIGINT, host VARCHAR, bytes INT, gauge DOUBLE");
        metrics.write("a", "2024-01-01 00:00:00,2024-01-01,7,a,1,1");
    }

    @AfterAll
    static void close() {
        metrics.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            $T, $D, 'gauge.aggregationType': 'lastWithTme'      | at gauge.aggregationType: Unknown aggregation type 'lastWithTme'. Did you mean 'lastWithTime'?
            $T, $D, 'gauge.aggregationType': 'AVG'              | 'AVG' is not supported. Use sum
            $T, $D, 'host.aggregationType': 'distinctCountULL'  | 'distinctCountULL' is not supported
            $T, $D, 'aggregationType': 'max'                    | Put the metric's name before it
            $T, $D, 'gage.aggregationType': 'max'               | Unknown column 'gage'. Did you mean 'gauge'?
            $D, 'gauge.aggregationType': 'firstWithTime'        | 'gauge' cannot be aggregated by first, as the spec has no time column
            $T, $D, 'dimensions': 'host', 'host.aggregationType': 'last' | 'host' cannot be aggregated by last, as it is a dimension
            $T, $D, 'dimensions': 'host', 'metrics': [{'name': 'h', 'column': 'host', 'aggregationType': 'first'}] | as it is a dimension
            $T, $D, 'ts.aggregationType': 'max'                 | as it is the time column
            $T, $D, 'metrics': {'gauge': 'min'}, 'gauge.aggregationType': 'max' | 'gauge' cannot be both min and max
            $T, $D, 'metrics': ['host']                         | The sum of 'host' needs numbers, but it is VARCHAR
            $T, $D, 'metrics': ['bytes', 'BYTES']               | Two metrics are named 'bytes'
            $T, $D, 'metrics': [{'name': 'x', 'colum': 'bytes'}] | at metrics: Unknown key 'colum'. Did you mean 'column'?
            $T, $D, 'dimentions': ['host']                      | Unknown key 'dimentions'. Did you mean 'dimensions'?
            $T, $D, 'dimensions': 5                             | at dimensions: Expected a list
            $T, $D, 'd.bufferPeriod': '1d'                      | at d.bufferPeriod: Unknown key 'bufferPeriod'. Did you mean 'bufferTimePeriod'?
            $T, $D, 'd.bucketTimePeriod': '1w'                  | at d.bucketTimePeriod: '1w' is not a period
            $T, $D, 'd.bucketTimePeriod': 86400                 | '86400' is not a period
            $T, $D, 'd.bucketTimePeriod': ''                    | '' is not a period
            $T, $D, 'd.bufferTimePeriod': '-1d'                 | '-1d' is not a period
            $T, $D, 'd.bucketTimePeriod': '1M'                  | could be minutes or months
            $T, $D, 'd.bucketTimePeriod': '0h'                  | must be longer than 0h
            $T, $D, 'd.bucketTimePeriod': '999999999999d'       | longer than 100 years
            $T, $D, 'd': {'mergeType': 'dedup'}                 | at d.mergeType: This is set twice
            $T, $D, 'bufferTimePeriod': '1d'                    | Give each its level
            $T, $D, 'd.eraseDimensionValues': 'hots'            | In level d: Unknown dimension 'hots'. Did you mean 'host'?
            $T, $D, 'd.aggregationFunctionParameters.gauge.lgK': 9 | The sum of 'gauge' takes no lgK
            $T, $D, $H, 'd.aggregationFunctionParameters.host.lgK': 99 | must be from 4 to 21, not 99
            $T, $D, $H, 'd.aggregationFunctionParameters.host.lg2m': 9 | Unknown parameter 'lg2m'. Did you mean 'log2m'?
            $T, $D, $H, 'd.aggregationFunctionParameters.host.lgK': 'x' | must be a positive whole number
            $T, $D, 'table': 'n'                                | Unknown table 'n'
            $T, $D, 'timeUnit': 'secnds'                        | Did you mean 'seconds'?
            $T, $D, 'timeFormat': '5:MINUTES:EPOCH'             | counts several units at a time
            $T, $D, 'd.gauge.aggregationType': 'max'            | Remove 'd.' from 'd.gauge'
            $T, $D, $T                                          | line 1, column
            $T, $D, 'w': {'mergeType': 'dedup', 'roundBucketTimePeriod': '36h'} | must be a multiple of that of level d
            $T, 'mergeType': 'rolup'                            | Did you mean 'rollup'?
            $T                                                  | The spec has no level
            $D                                                  | roundBucketTimePeriod needs a time column
            $D, 'timeColumn': 'host'                            | The time column 'host' is VARCHAR
            $D, 'timeColumn': 'sent'                            | Add a "timeUnit"
            'timeColumn': 'born', 'roundBucketTimePeriod': '36h' | must be whole days
            """)
    void refusesBeforeAnyWork(String members, String message) {
        String spec = members.replace("$T", "'timeColumn': 'ts'")
                .replace("$D", DAILY)
                .replace("$H", "'host.aggregationType': 'distinctCountHLL'");

        assertThatThrownBy(() -> metrics.build(spec))
                .isInstanceOf(ReckonException.class)
                .hasMessageStartingWith("The spec")
                .hasMessageContaining(message);
        assertThat(metrics.statistics.resolve("_rollups")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"""
                'time': {'column': 'sent', 'unit': 'epoch_seconds'}, 'dimensions': 'host', 'metrics': {'gauge': 'last'},
                'levels': {'1day': {'mergeType': 'ROLLUP', 'bucketTimePeriod': '24H', 'roundBucketTimePeriod': '60m'}}""", """
                'time_column': 'SENT', 'time_unit': 's', 'dimensions': ['Host'], 'metrics': ['GAUGE'], // Ours.
                'MergeRollupTask': {'1day.merge_type': 'rollup', '1day.roundBucketTimePeriod': '1h',
                  'gauge': {'aggregationType': 'LAST_WITH_TIME'}, '1day.maxNumRecordsPerSegment': 5000000,}""", """
                'timeColumn': 'sent', 'timeFormat': 'EPOCH|SECONDS', 'dimensions': ['host', 'sent'],
                'metrics': {'gauge': {'aggregationType': 'last'}},
                'levels': [{'name': '1day', 'mergeType': 'rollup', 'roundBucketTimePeriod': '1h'}]""", """
                'OFFLINE': {'tableName': 'm_OFFLINE', 'tableType': 'OFFLINE', 'tenants': {'broker': 'b'},
                  'segmentsConfig': {'timeColumnName': 'sent', 'replication': '1'}, 'tableIndexConfig': {},
                  'task': {'taskTypeConfigsMap': {'PurgeTask': {'schedule': '0 * * * * ?'}, 'MergeRollupTask': {
                    '1day.mergeType': 'rollup', '1day.bucketTimePeriod': '1d', '1day.roundBucketTimePeriod': '1h',
                    'gauge.aggregationType': 'lastWithTime', 'schedule': '0 0 * * * ?'}}}},
                'schema': {'schemaName': 'm', 'dimensionFieldSpecs': [{'name': 'host', 'dataType': 'STRING'}],
                  'metricFieldSpecs': [{'name': 'gauge', 'dataType': 'DOUBLE', 'defaultNullValue': 0}],
                  'dateTimeFieldSpecs': [{'name': 'sent', 'format': '1:SECONDS:EPOCH', 'granularity': '1:SECONDS'}]}"""})
    void readsTheWaysThatPeopleWriteOneSpec(String members) {
        assertThat(define(members)).isEqualTo(define("""
                'timeColumn': 'sent', 'timeUnit': 'SECONDS', 'dimensions': ['host'], 'metrics': ['gauge'],
                '1day.mergeType': 'rollup', '1day.bucketTimePeriod': '1d', '1day.roundBucketTimePeriod': '1h',
                'gauge.aggregationType': 'lastWithTime'"""));
    }

    @Test
    void keysWithNoPrefixMakeOneLevelBelowTheOthers() {
        Definition definition = define("""
                'timeColumn': 'sent', 'timeUnit': 'ms', 'MergeRollupTask': {'week.bucketTimePeriod': '7d'},
                'RealtimeToOfflineSegmentsTask': {'mergeType': 'dedup', 'bufferTimePeriod': '1d12h'}""");

        assertThat(definition.levels()).extracting(definition::tableName).containsExactly("m_dedup", "m_week");
        Level first = definition.levels().getFirst();
        assertThat(first.bucket()).isEqualTo(86_400_000);
        assertThat(first.grain()).isEqualTo(1);
        assertThat(first.buffer()).isEqualTo(Duration.ofHours(36));
        assertThat(definition.levels().getLast())
                .matches(level -> level.merge() == MergeType.CONCAT && level.deduplicated());
    }

    @Test
    void wholeNumbersAreSummedOnlyWhereTheDimensionsAreListed() {
        Level unlisted = define("'timeColumn': 'ts', " + DAILY).levels().getFirst();
        Level listed = define("'timeColumn': 'ts', 'dimensions': ['sent'], " + DAILY)
                .levels()
                .getFirst();

        assertThat(unlisted.dimensions())
                .extracting(Level.Dimension::source)
                .containsExactly("born", "sent", "host", "bytes");
        assertThat(unlisted.metrics()).extracting(Level.Metric::source).containsExactly("gauge");
        assertThat(listed.metrics()).extracting(Level.Metric::source).containsExactly("bytes", "gauge");
        assertThat(listed.metrics()).extracting(Level.Metric::aggregation).containsOnly(Aggregation.SUM);
    }

    @Test
    void aLevelIsBuiltFromTheNearestOneThatAddsUpToIt() {
        Definition definition = define("""
                'timeColumn': 'born', 'month': {'mergeType': 'rollup', 'bucketTimePeriod': '45d', 'roundBucketTimePeriod': '30d'},
                'week': {'mergeType': 'rollup', 'roundBucketTimePeriod': '7d'},
                'day': {'mergeType': 'rollup', 'roundBucketTimePeriod': '1h'}""");

        assertThat(Objects.requireNonNull(definition.time()).unit()).isEqualTo(TimeUnit.DAYS);
        assertThat(definition.levels()).extracting(Level::base).containsExactly(Level.NONE, 0, 0);
        assertThat(definition.levels()).extracting(Level::grain).containsExactly(1L, 7L, 30L);
        assertThat(definition.levels()).extracting(Level::bucket).containsExactly(1L, 7L, 60L);
    }

    @Test
    void aSketchIsNeverLargerThanTheOneBelow() {
        Definition definition = define("""
                'timeColumn': 'ts', 'metrics': {'host': 'distinctCountThetaSketch', 'sent': 'distinctCountCPCSketch'},
                'a': {'mergeType': 'rollup', 'bucketTimePeriod': '1d', 'aggregationFunctionParameters': {
                  'host': {'nominalEntries': 60000}, 'sent.nominalEntries': '1024'}},
                'b': {'mergeType': 'rollup', 'bucketTimePeriod': '2d', 'aggregationFunctionParameters.sent.lgK': 14},
                'c': {'mergeType': 'rollup', 'bucketTimePeriod': '4d', 'aggregationFunctionParameters.host.lgK': 8}""");

        assertThat(definition.levels())
                .flatMap(Level::metrics)
                .map(Level.Metric::size)
                .containsExactly(65_536, 10, 65_536, 10, 256, 10);
    }

    private static Definition define(String members) {
        return Definer.define(SpecReader.read(json(members), "spec"), metrics.reckon.table("m"), (Column _) -> {
            throw new AssertionError("The unit is given");
        });
    }
}
