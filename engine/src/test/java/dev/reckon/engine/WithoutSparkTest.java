package dev.reckon.engine;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckon.engine.error.ReckonException;
import org.junit.jupiter.api.Test;

/** What asking for Spark says where its module is missing. */
class WithoutSparkTest {
    @Test
    void namesTheJarThatIsMissing() {
        assertThatThrownBy(() -> Reckon.open("tpch", new Settings().set("master", "local[1]")))
                .isInstanceOf(ReckonException.class)
                .hasMessageContaining("dev.reckon:reckon-spark");
    }

    @Test
    void refusesAMasterForAnotherEngine() {
        assertThatThrownBy(() ->
                        Reckon.open("tpch", new Settings().master("local[1]").engine(Engine.DUCKDB)))
                .hasMessage("A master is for the engine spark, not duckdb");
    }

    @Test
    void refusesSparksCatalogsOnAnotherEngine() {
        assertThatThrownBy(() -> Reckon.open("spark:", new Settings())).hasMessageContaining("need the engine spark");
    }
}
