package dev.reckon.engine.rollup.spec;

import static dev.reckon.engine.rollup.spec.TaskKeys.once;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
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
            Optional<SpecKey> known = SpecKey.of(key);
            if (known.isEmpty() || value.has(TaskKeys.AGGREGATION_TYPE)) {
                taskKey(key.strip(), value);
            } else if (value.isObject() && known.get() == SpecKey.GROUP_WITH_NO_PREFIX) {
                task.expectNoPrefix();
                members(value);
            } else if (value.isObject() && known.get() == SpecKey.GROUP) {
                members(value);
            } else if (value.isArray() && known.get() == SpecKey.GROUP) {
                value.forEach(this::listedLevel);
            } else if (!value.isNull()) {
                at(key, () -> setting(known.get(), value));
            }
        });
    }

    private void listedLevel(JsonNode level) {
        if (!level.path("name").isTextual()) {
            throw new ReckonException(origin + ": Each level in a list needs a \"name\"");
        }
        level.forEachEntry((key, value) -> {
            if (!key.equals("name")) {
                taskKey(level.path("name").asText().strip() + "." + key.strip(), value);
            }
        });
    }

    private void taskKey(String key, JsonNode value) {
        if (value.isObject() && !value.isEmpty()) {
            value.forEachEntry((inner, member) -> taskKey(key + "." + inner.strip(), member));
        } else if (!value.isNull()) {
            String text = value.isArray()
                    ? value.valueStream().map(JsonNode::asText).collect(joining(","))
                    : value.asText().strip();
            at(key, () -> task.add(key, text, SpecKey.spellings()));
        }
    }

    private void at(String key, Runnable reading) {
        try {
            reading.run();
        } catch (ReckonException e) {
            throw new ReckonException(origin + ", at " + key + ": " + e.getMessage(), e);
        }
    }

    private void setting(SpecKey known, JsonNode value) {
        switch (known) {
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
            task.aggregate(metric, type.isObject() ? typeIn(type) : text(type));
            listed.add(new MetricSpec(metric, metric));
        });
        if (!value.isObject()) {
            items(value).forEach(item -> listed.add(metric(item)));
        }
        return listed;
    }

    private static String typeIn(JsonNode object) {
        return fields(object, List.of(TaskKeys.AGGREGATION_TYPE)).getOrDefault(TaskKeys.AGGREGATION_TYPE, "sum");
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
