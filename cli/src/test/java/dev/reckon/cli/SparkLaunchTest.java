package dev.reckon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The launcher's part for Spark, with stand-ins for Maven and Java. */
class SparkLaunchTest {
    private static final String LAUNCHER = """
            set -eu
            . "$lib/spark/launch.sh"
            ! needs_spark "$@" || run_with_spark "$@"
            echo without Spark""";

    @TempDir
    Path home;

    @BeforeEach
    void install() throws IOException {
        Files.createDirectory(home.resolve("bin"));
        program("java", "echo \"$@\"");
        program("mvn", "for last; do :; done; touch fetched.jar; printf %s \"$PWD/fetched.jar\" >\"${last#*=}\"");
        Files.writeString(home.resolve("cluster.conf"), "master = local[2]\n");
        Files.writeString(home.resolve("local.conf"), "# engine = spark\nengine = duckdb\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--engine spark",
                "--engine=SPARK",
                "--master local",
                "--set engine=spark",
                "--config cluster.conf"
            })
    void fetchesSparkOnceWhenItIsAskedFor(String options) throws IOException {
        assertThat(launch(options)).contains("Fetching Spark", "fetched.jar dev.reckon.cli.Main query tpch " + options);
        assertThat(launch(options)).contains("fetched.jar").doesNotContain("Fetching");
    }

    @ParameterizedTest
    @ValueSource(strings = {"spark", "--engine duckdb", "--stats spark", "--config local.conf"})
    void otherwiseLeavesItOut(String options) throws IOException {
        assertThat(launch(options)).isEqualTo("without Spark\n");
    }

    @Test
    void fetchesAgainWhatIsGoneAndSaysWhyItCannot() throws IOException {
        launch("--engine spark");
        Files.delete(home.resolve("fetched.jar"));
        program("mvn", "echo '[ERROR] No route'; exit 1");

        assertThat(launch("--engine spark"))
                .contains("No route", "Fetching failed")
                .doesNotContain("cli.Main");
    }

    private void program(String name, String body) throws IOException {
        Path file = Files.writeString(home.resolve("bin").resolve(name), "#!/bin/sh\n" + body + "\n");
        assertThat(file.toFile().setExecutable(true)).isTrue();
    }

    private String launch(String options) throws IOException {
        List<String> command = new ArrayList<>(List.of("sh", "-c", LAUNCHER, "reckon", "query", "tpch"));
        command.addAll(List.of(options.split(" ")));
        ProcessBuilder shell =
                new ProcessBuilder(command).directory(home.toFile()).redirectErrorStream(true);
        shell.environment()
                .put("lib", Path.of("src/main/dist/lib").toAbsolutePath().toString());
        shell.environment().put("java_home", home.toString());
        shell.environment().put("XDG_CACHE_HOME", home.toString());
        shell.environment().put("PATH", home.resolve("bin") + ":" + System.getenv("PATH"));
        return new String(shell.start().getInputStream().readAllBytes(), UTF_8);
    }
}
