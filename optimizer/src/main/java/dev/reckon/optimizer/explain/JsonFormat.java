package dev.reckon.optimizer.explain;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.google.common.base.Ascii;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes an explanation as one line of JSON. */
final class JsonFormat {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .streamWriteConstraints(StreamWriteConstraints.builder()
                    .maxNestingDepth(Integer.MAX_VALUE)
                    .build())
            .build();

    private final JsonGenerator json;
    private final @Nullable PlanNode worst;

    private JsonFormat(JsonGenerator json, @Nullable PlanNode worst) {
        this.json = json;
        this.worst = worst;
    }

    static String write(Explanation explanation) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = FACTORY.createGenerator(text)) {
            new JsonFormat(json, explanation.worstEstimate().orElse(null)).writeExplanation(explanation);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private void writeExplanation(Explanation explanation) throws IOException {
        json.writeStartObject();
        json.writeFieldName("plan");
        writeNode(explanation.root());
        json.writeNumberField("planning_ms", explanation.planningTime().toNanos() / 1e6);
        writeStrings("notes", explanation.notes());
        if (explanation.trace()) {
            writeTrace(Trace.of(explanation.firings()));
        }
        json.writeEndObject();
    }

    private void writeTrace(Trace trace) throws IOException {
        json.writeArrayFieldStart("firings");
        for (Trace.Step step : trace.steps()) {
            json.writeStartObject();
            json.writeStringField("phase", step.phase());
            json.writeStringField("rule", step.rule());
            json.writeNumberField("ms", step.time().toNanos() / 1e6);
            writeStrings("diff", step.diff());
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private void writeStrings(String field, List<String> strings) throws IOException {
        json.writeFieldName(field);
        json.writeArray(strings.toArray(String[]::new), 0, strings.size());
    }

    private void writeNode(PlanNode node) throws IOException {
        json.writeStartObject();
        json.writeStringField("operator", node.operator());
        json.writeStringField("summary", node.summary());
        if (node.table() != null) {
            json.writeStringField("table", node.table());
        }
        json.writeNumberField("rows", Math.rint(node.estimate().rows()));
        json.writeStringField(
                "source", Ascii.toLowerCase(node.estimate().source().name()));
        json.writeNumberField("cost", node.cost());
        Long actual = node.actualRows();
        if (actual != null) {
            json.writeNumberField("actual_rows", actual);
            json.writeBooleanField("worst", node == worst);
        }
        writeDetails(node);
        json.writeArrayFieldStart("inputs");
        for (PlanNode input : node.inputs()) {
            writeNode(input);
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private void writeDetails(PlanNode node) throws IOException {
        if (!node.details().isEmpty()) {
            json.writeObjectFieldStart("details");
            for (Map.Entry<String, String> detail : node.details().entrySet()) {
                json.writeStringField(detail.getKey(), detail.getValue());
            }
            json.writeEndObject();
        }
        if (!node.columns().isEmpty()) {
            json.writeArrayFieldStart("columns");
            for (PlanNode.Column column : node.columns()) {
                json.writeStartObject();
                json.writeStringField("name", column.name());
                json.writeStringField("facts", column.facts());
                json.writeStringField("estimates", column.estimates());
                json.writeEndObject();
            }
            json.writeEndArray();
        }
    }
}
