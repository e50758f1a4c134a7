package dev.reckon.spark.backend;

import dev.reckon.engine.Client;
import dev.reckon.engine.Engine;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.Settings;
import dev.reckon.testing.Answer;
import dev.reckon.testing.QueryCase;
import dev.reckon.testing.SemanticCheck;
import dev.reckon.testing.TestCatalog;
import dev.reckon.testing.tpc.TpcQuery;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The checks that every back end passes, on Spark. */
class AnswersTest {
    private static final Path SHARED = Path.of("../planner-tests/src/test/resources");
    private static final TestCatalog TABLES = SemanticCheck.tables();

    @TempDir
    static Path scratch;

    private static Reckon semantics;
    private static Reckon tpch;

    @BeforeAll
    static void open() {
        semantics = open(TABLES.folder().toString());
        tpch = open("tpch:0.01");
    }

    private static Reckon open(String catalog) {
        return Reckon.open(catalog, new Settings().cacheFolder(scratch).engine(Engine.SPARK));
    }

    @AfterAll
    static void close() {
        semantics.close();
        tpch.close();
        TABLES.close();
    }

    static List<SemanticCheck> checks() throws IOException {
        return SemanticCheck.in(SHARED, Engine.SPARK);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("checks")
    void keepsTheSemantics(SemanticCheck check) {
        check.assertOn(() -> Answer.of(semantics.connect().query(check.sql())));
    }

    static List<String> departures() throws IOException {
        return Files.readAllLines(Path.of("src/test/resources/departures.sql")).stream()
                .filter(line -> !line.isBlank() && !line.startsWith("--"))
                .toList();
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("departures")
    void agreesWithDuckDbWhereSparkAloneWouldNot(String sql) {
        Answer.of(semantics.connect().query(sql)).assertSameRowsAs(TABLES.asWritten(sql));
    }

    static List<QueryCase> cases() throws IOException {
        return QueryCase.in(SHARED.resolve("cases"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void getsTheCasesRight(QueryCase one) throws IOException {
        try (Reckon reckon = open(one.folder().toString())) {
            Client client = reckon.connect();
            one.assertRight(Answer.of(client.query(one.sql())), "by default");
            if (one.toString().startsWith("E")) {
                client.execute("SET SESSION merge_join = force");
                one.assertRight(Answer.of(client.query(one.sql())), "with merge joins");
            }
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("dev.reckon.testing.tpc.TpcQuery#tpch")
    void givesTheTpchAnswers(TpcQuery query) {
        query.assertTpchAnswer(Answer.of(tpch.connect().query(query.sql())));
    }
}
