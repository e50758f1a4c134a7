package dev.reckon.cli.print;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import dev.reckon.engine.Result;
import dev.reckon.engine.ValueText;
import dev.reckon.engine.backend.Rewrite;
import dev.reckon.engine.backend.Rows;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes each result as one JSON object on one line. */
public final class JsonLines {
    /** A query that fails half way leaves its line unfinished, so that no reader takes it for the whole. */
    private static final JsonFactory JSON = JsonFactory.builder()
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET, StreamWriteFeature.AUTO_CLOSE_CONTENT)
            .build();

    private interface Members {
        void write(JsonGenerator json) throws IOException;
    }

    private JsonLines() {}

    /** {@code {"setup": ["SET ..."], "sql": "..."}}. */
    public static void write(Rewrite rewrite, Writer out) throws IOException {
        line(out, json -> {
            json.writeFieldName("setup");
            value(rewrite.setup(), json);
            json.writeStringField("sql", rewrite.sql());
        });
    }

    static void write(String name, String text, Writer out) throws IOException {
        line(out, json -> json.writeStringField(name, text));
    }

    static void write(Result.Table table, Writer out) throws IOException {
        Rows rows = table.rows();
        line(out, json -> {
            json.writeFieldName("columns");
            value(table.columnNames(), json);
            json.writeFieldName("types");
            value(
                    rows.rowType().getFieldList().stream()
                            .map(field -> field.getType().toString())
                            .toList(),
                    json);
            json.writeArrayFieldStart("rows");
            while (rows.next()) {
                json.writeStartArray();
                for (int i = 0; i < table.columnNames().size(); i++) {
                    value(rows.get(i), json);
                }
                json.writeEndArray();
            }
            json.writeEndArray();
        });
    }

    private static void line(Writer out, Members members) throws IOException {
        try (JsonGenerator json = JSON.createGenerator(out)) {
            json.writeStartObject();
            members.write(json);
            json.writeEndObject();
            json.writeRaw('\n');
        }
    }

    private static void value(@Nullable Object value, JsonGenerator json) throws IOException {
        switch (value) {
            case null -> json.writeNull();
            case Boolean truth -> json.writeBoolean(truth);
            case String text -> json.writeString(text);
            case Long number -> json.writeNumber(number);
            case Integer number -> json.writeNumber(number);
            case Number number when Double.isFinite(number.doubleValue()) -> json.writeNumber(ValueText.of(number));
            case List<?> items -> {
                json.writeStartArray();
                for (Object item : items) {
                    value(item, json);
                }
                json.writeEndArray();
            }
            default -> json.writeString(ValueText.of(value));
        }
    }
}
