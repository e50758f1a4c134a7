package dev.reckon.engine.analyze.show;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.reckon.engine.analyze.AnalyzedFolder;
import dev.reckon.stats.TableName;
import dev.reckon.stats.linked.domain.KeyColumns;
import dev.reckon.stats.linked.domain.KeyDomain;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StatisticsViewTest {
    @TempDir
    Path root;

    @Test
    void theSameFiguresAreShownAsTextJsonAndRows() throws IOException {
        try (AnalyzedFolder folder = new AnalyzedFolder(root)) {
            folder.text("schema.sql", "CREATE TABLE t (id INTEGER, score DOUBLE, note VARCHAR);");
            folder.text("t.csv", "id,score,note\n1,0.5,\n2,NaN,\u001b[31m and a good deal more\n3,0.5,z\n10,2,z\n");
            folder.analyze();
            StatisticsView view = folder.view(
                    "t",
                    new KeyDomain(
                            List.of(KeyColumns.of(TableName.of("t"), "id"), KeyColumns.of(TableName.of("u"), "t_id")),
                            true,
                            false));
            assertThat(view.text()).isEqualTo("""
                    t: 4 rows, 1 file, 69 bytes
                      column  type     nulls  distinct  min                   max  histogram   notes
                      id      INTEGER      0         4  1                     10   ███      █  sorted
                      score   DOUBLE       0         3  0.5                   2.0  █        ▅  1 NaN, 50% 0.5
                      note    VARCHAR      1         2  �[31m and a good de…  z    ▅        █  50% z
                      discovered key domain: u(t_id) -> t(id)
                    """);
            JsonNode score = new JsonMapper().readTree(view.json()).at("/columns/1");
            assertThat(score.toString()).isEqualTo("""
                    {"name":"score","type":"DOUBLE","nulls":0,"nans":1,"distinct":3,"min":"0.5","max":"2.0",\
                    "mean_width":8.0,"sorted":false,"frequent":[{"value":"0.5","rows":2}],\
                    "histogram":[2,0,0,0,0,0,0,0,0,1]}""");
            assertThat(view.rows().get(2))
                    .hasSameSizeAs(StatisticsView.ROW_COLUMNS)
                    .containsExactly("note", "VARCHAR", 4L, 2L, 1L, "\u001b[31m and a good deal more", "z", 9.3, false);
        }
    }

    @Test
    void aTableOfWhichNothingIsKnownSaysSo() throws IOException {
        try (AnalyzedFolder folder = new AnalyzedFolder(root)) {
            folder.text("schema.sql", "CREATE TABLE t (id INTEGER);");
            assertThat(folder.view("t").text()).startsWith("t: no statistics\n");
            assertThat(folder.view("t").rows().getFirst())
                    .containsExactly("id", "INTEGER", null, null, null, null, null, null, null);
        }
    }
}
