package dev.reckon.tests.fuzz;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/**
 * All that it takes to run a query again.
 *
 * @param postgresQuery its text for PostgreSQL, or null if that is the same
 * @param mayFail whether it has unguarded arithmetic. If not, any error is a fault.
 * @param rows the right answer, once the case is kept
 */
record Case(String query, String postgresQuery, boolean mayFail, Tuning tuning, Database database, List<String> rows) {
    private static final ObjectMapper YAML = YAMLMapper.builder()
            .enable(YAMLGenerator.Feature.MINIMIZE_QUOTES)
            .enable(YAMLGenerator.Feature.ALWAYS_QUOTE_NUMBERS_AS_STRINGS)
            .disable(YAMLGenerator.Feature.WRITE_DOC_START_MARKER)
            .disable(YAMLGenerator.Feature.SPLIT_LINES)
            .defaultPropertyInclusion(
                    JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS))
            .build();

    static Case of(RandomQuery.Written written, Tuning tuning, Database database) {
        String query = written.sql().forReckon().strip();
        String postgres = written.sql().forPostgres().strip();
        return new Case(query, postgres.equals(query) ? null : postgres, written.mayFail(), tuning, database, null);
    }

    static Case read(Path file) throws IOException {
        return YAML.readValue(file.toFile(), Case.class);
    }

    String textForPostgres() {
        return Objects.requireNonNullElse(postgresQuery, query);
    }

    Case withRows(List<String> right) {
        return new Case(query, postgresQuery, mayFail, tuning, database, right);
    }

    String toYaml() throws IOException {
        return YAML.writeValueAsString(this);
    }
}
