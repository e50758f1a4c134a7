package dev.reckon.engine.rollup.spec;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The keys of a spec that are not a task's, each with our own spellings and Pinot's. */
enum SpecKey {
    NAME("name"),
    TABLE("table, tableName, source"),
    TIME_COLUMN("timeColumn, timeColumnName, time"),
    TIME_UNIT("timeUnit, timeType, timeFormat"),
    DIMENSIONS("dimensions, dimensionFieldSpecs"),
    METRICS("metrics, metricFieldSpecs"),
    SEGMENTS("segmentsConfig"),
    TIME_FIELDS("dateTimeFieldSpecs"),
    /** Its members count as if they stood in its place. */
    GROUP("""
            levels, config, task, tasks, taskConfig, taskConfigs, taskTypeConfigsMap, MergeRollupTask, schema,
            tableConfig, OFFLINE, REALTIME"""),
    GROUP_WITH_NO_PREFIX("RealtimeToOfflineSegmentsTask"),
    /** The rest of a table config or a schema, and Pinot's other tasks. */
    IGNORED("""
            tableType, tenants, tableIndexConfig, fieldConfigList, metadata, quota, routing, query, ingestionConfig,
            upsertConfig, dedupConfig, tierConfigs, tunerConfigs, isDimTable, dimensionTableConfig, description,
            instanceAssignmentConfigMap, instancePartitionsMap, segmentAssignmentConfigMap, schemaName,
            primaryKeyColumns, enableColumnBasedNullHandling, PurgeTask, SegmentGenerationAndPushTask,
            RefreshSegmentTask, UpsertCompactionTask, UpsertCompactMergeTask""");

    private final String spellings;

    SpecKey(String spellings) {
        this.spellings = spellings;
    }

    static Optional<SpecKey> of(String written) {
        return Arrays.stream(values())
                .filter(key ->
                        Words.find(written, TaskKeys.names(key.spellings)).isPresent())
                .findFirst();
    }

    static List<String> spellings() {
        return Arrays.stream(values())
                .flatMap(key -> TaskKeys.names(key.spellings).stream())
                .toList();
    }
}
