package dev.reckon.engine.rollup.spec;

import static dev.reckon.engine.rollup.spec.TaskKeys.once;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.collect.ImmutableMap;
import dev.reckon.engine.catalog.Names;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.rollup.spec.RollupSpec.MetricSpec;
import dev.reckon.engine.text.JsonText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Reads a spec: a small JSON object, or a Pinot table config and schema. Task keys may be dotted, nested or both. It
 * checks all that can be checked without the table.
 */
public final class SpecReader {
    private enum Role {
        NAME,
        TABLE,
        TIME_COLUMN,
        TIME_UNIT,
        DIMENSIONS,
        METRICS,
        SEGMENTS,
        TIME_FIELDS,
        /** Its members count as if they stood in its place. */
        GROUP,
        GROUP_WITH_NO_PREFIX,
        IGNORED
    }

    private static final Map<String, Role> ROLES = roles();
    private static final List<String> METRIC_KEYS = List.of("name", "column", TaskKeys.AGGREGATION_TYPE, "dataType");

    private final String origin;
    private final TaskKeys task = new TaskKeys();
    private final Map<String, String> timeFormats = new LinkedHashMap<>();
    private @Nullable String name;
    private @Nullable String table;
    private @Nullable String timeColumn;
    private @Nullable TimeUnit timeUnit;
    private @Nullable List<String> dimensions;
    private @Nullable List<MetricSpec> metrics;

    private SpecReader(String origin) {
        this.origin = origin;
    }

    /**
     * The spec that a text spells.
     *
     * @param origin where it is from, for messages
     * @throws ReckonException with the key that is wrong
     */
    public static RollupSpec read(String json, String origin) {
        JsonNode root = JsonText.parse(json, origin);
        if (!root.isObject()) {
            throw new ReckonException(origin + ": Expected an object in { }");
        }
        SpecReader reader = new SpecReader(origin);
        reader.members(root);
        try {
            return reader.finish();
        } catch (ReckonException e) {
            throw new ReckonException(origin + ": " + e.getMessage(), e);
        }
    }

    private static Map<String, Role> roles() {
        ImmutableMap.Builder<String, Role> roles = ImmutableMap.builder();
        Map.of(
                        Role.NAME, "name",
                        Role.TABLE, "table, tableName, source",
                        Role.TIME_COLUMN, "timeColumn, timeColumnName, time",
                        Role.TIME_UNIT, "timeUnit, timeType, timeFormat",
                        Role.DIMENSIONS, "dimensions, dimensionFieldSpecs",
                        Role.METRICS, "metrics, metricFieldSpecs",
                        Role.SEGMENTS, "segmentsConfig",
                        Role.TIME_FIELDS, "dateTimeFieldSpecs",
                        Role.GROUP,
                                "levels, config, taskConfig, task, taskTypeConfigsMap, MergeRollupTask, schema,"
                                        + " tableConfig, OFFLINE, REALTIME",
                        Role.GROUP_WITH_NO_PREFIX, "RealtimeToOfflineSegmentsTask")
                .forEach((role, keys) -> TaskKeys.names(keys).forEach(key -> roles.put(key, role)));
        TaskKeys.names("""
                tableType, tenants, tableIndexConfig, fieldConfigList, metadata, quota, routing, query, ingestionConfig,
                upsertConfig, dedupConfig, tierConfigs, tunerConfigs, isDimTable, dimensionTableConfig, description,
                instanceAssignmentConfigMap, instancePartitionsMap, segmentAssignmentConfigMap, schemaName,
                primaryKeyColumns, enableColumnBasedNullHandling, PurgeTask, SegmentGenerationAndPushTask,
                RefreshSegmentTask, UpsertCompactionTask, UpsertCompactMergeTask""").forEach(key -> roles.put(key, Role.IGNORED));
        return roles.buildOrThrow();
    }

    private RollupSpec finish() {
        if (timeColumn == null && timeFormats.size() == 1) {
            timeColumn = timeFormats.keySet().iterator().next();
        }
        if (timeColumn != null && timeUnit == null) {
            Names.find(timeColumn, timeFormats.keySet()).map(timeFormats::get).ifPresent(this::setTimeUnit);
        }
        return new RollupSpec(
                name, table, timeColumn, timeUnit, dimensions, metrics, task.aggregations(), task.levels());
    }

    private void members(JsonNode object) {
        object.forEachEntry((key, value) -> {
            Optional<Role> role = Words.find(key, ROLES.keySet()).map(ROLES::get);
            if (role.isEmpty() || value.has(TaskKeys.AGGREGATION_TYPE)) {
                taskKey(key.strip(), value);
            } else if (value.isObject() && role.get() == Role.GROUP_WITH_NO_PREFIX) {
                task.expectNoPrefix();
                members(value);
            } else if (value.isObject() && role.get() == Role.GROUP) {
                members(value);
            } else if (!value.isNull()) {
                at(key, () -> setting(role.get(), value));
            }
        });
    }

    private void taskKey(String key, JsonNode value) {
        if (value.isObject() && !value.isEmpty()) {
            value.forEachEntry((inner, member) -> taskKey(key + "." + inner.strip(), member));
        } else if (!value.isNull()) {
            at(
                    key,
                    () -> task.add(
                            key,
                            value.valueStream()
                                    .map(JsonNode::asText)
                                    .collect(joining(",", value.asText().strip(), "")),
                            ROLES.keySet()));
        }
    }

    private void at(String key, Runnable reading) {
        try {
            reading.run();
        } catch (ReckonException e) {
            throw new ReckonException(origin + ", at " + key + ": " + e.getMessage(), e);
        }
    }

    private void setting(Role role, JsonNode value) {
        switch (role) {
            case NAME -> name = once(name, text(value));
            case TABLE -> table = once(table, text(value));
            case TIME_COLUMN -> time(value);
            case TIME_UNIT -> setTimeUnit(text(value));
            case DIMENSIONS ->
                dimensions = once(
                        dimensions,
                        items(value).stream().map(SpecReader::nameOf).toList());
            case METRICS -> metrics = once(metrics, metrics(value));
            case SEGMENTS -> {
                Optional.ofNullable(value.get("timeColumnName")).ifPresent(this::time);
                Optional.ofNullable(value.get("timeType")).map(SpecReader::text).ifPresent(this::setTimeUnit);
            }
            case TIME_FIELDS -> value.forEach(field -> timeFormats.put(nameOf(field), text(field.path("format"))));
            case GROUP, GROUP_WITH_NO_PREFIX -> throw new ReckonException("Expected an object in { }");
            case IGNORED -> {}
        }
    }

    private void time(JsonNode value) {
        if (!value.isObject()) {
            timeColumn = once(timeColumn, text(value));
            return;
        }
        fields(value, List.of("column", "name", "unit", "format")).forEach((key, text) -> {
            if (key.equals("column") || key.equals("name")) {
                timeColumn = once(timeColumn, text);
            } else {
                setTimeUnit(text);
            }
        });
    }

    private void setTimeUnit(String written) {
        Words.timeUnit(written).ifPresent(unit -> timeUnit = once(timeUnit, unit));
    }

    /** A list of names and objects, or an object with each metric's aggregation type. */
    private List<MetricSpec> metrics(JsonNode value) {
        List<MetricSpec> listed = new ArrayList<>();
        value.forEachEntry((metric, type) -> {
            task.aggregate(metric, text(type));
            listed.add(new MetricSpec(metric, metric));
        });
        if (!value.isObject()) {
            items(value).forEach(item -> listed.add(metric(item)));
        }
        return listed;
    }

    private MetricSpec metric(JsonNode item) {
        // An entry of Pinot's schema has further keys, and nothing but its name means anything here.
        if (!item.isObject() || (item.has("dataType") && !item.has(TaskKeys.AGGREGATION_TYPE))) {
            return new MetricSpec(nameOf(item), nameOf(item));
        }
        Map<String, String> fields = fields(item, METRIC_KEYS);
        String metric = Optional.ofNullable(fields.getOrDefault("name", fields.get("column")))
                .orElseThrow(() -> new ReckonException("A metric needs a \"name\" or a \"column\""));
        Optional.ofNullable(fields.get(TaskKeys.AGGREGATION_TYPE)).ifPresent(type -> task.aggregate(metric, type));
        return new MetricSpec(metric, fields.getOrDefault("column", metric));
    }

    private static Map<String, String> fields(JsonNode object, List<String> known) {
        Map<String, String> fields = new HashMap<>();
        object.forEachEntry((key, value) -> fields.put(
                Words.find(key, known).orElseThrow(() -> new ReckonException(Names.unknown("key", key, known))),
                text(value)));
        return fields;
    }

    /** Those of a list, or the names in a text with commas. */
    private static List<JsonNode> items(JsonNode value) {
        if (value.isTextual()) {
            return TaskKeys.names(value.asText()).stream()
                    .<JsonNode>map(TextNode::valueOf)
                    .toList();
        }
        if (!value.isArray()) {
            throw new ReckonException("Expected a list in [ ]");
        }
        return value.valueStream().toList();
    }

    private static String nameOf(JsonNode item) {
        return text(item.isObject() ? item.path("name") : item);
    }

    private static String text(JsonNode value) {
        if (!value.isTextual() || value.asText().isBlank()) {
            throw new ReckonException("Expected a name in quotes");
        }
        return value.asText().strip();
    }
}
