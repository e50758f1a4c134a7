package dev.reckon.spark.analyze;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.spark.MockFileSystem;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import org.apache.spark.SparkConf;
import org.apache.spark.launcher.JavaModuleOptions;
import org.apache.spark.sql.SparkSession;

/** A standalone master and two workers, each a process of its own that listens on loopback alone. */
final class LoopbackCluster implements AutoCloseable {
    private static final String HOST = InetAddress.getLoopbackAddress().getHostAddress();
    private static final List<String> LIGHT_JVM = List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1");
    private static final String CLASS_PATH = System.getProperty("java.class.path");

    private final Path home;
    private final int port;
    private final List<Process> daemons = new CopyOnWriteArrayList<>();

    LoopbackCluster(Path home) throws IOException {
        this.home = home;
        Files.createDirectories(home.resolve("jars"));
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
    }

    /** Starts the processes, and an application with an executor of one core on each worker. */
    SparkSession start() throws IOException, InterruptedException {
        // So that a run that is interrupted leaves no process either.
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
        launch("master", "org.apache.spark.deploy.master.Master", "--port", Integer.toString(port));
        await("the master", this::masterListens);
        for (String worker : List.of("first", "second")) {
            launch(
                    worker,
                    "org.apache.spark.deploy.worker.Worker",
                    "--cores",
                    "1",
                    "--memory",
                    "1g",
                    "--work-dir",
                    home.resolve(worker).toString(),
                    url());
        }
        SparkConf conf = new SparkConf()
                .setMaster(url())
                .setAppName("test")
                .set("spark.driver.host", HOST)
                .set("spark.ui.enabled", "false")
                .set("spark.sql.warehouse.dir", home.resolve("warehouse").toString())
                .set("spark.scheduler.minRegisteredResourcesRatio", "1")
                .set("spark.scheduler.maxRegisteredResourcesWaitingTime", "5min")
                .set("spark.cores.max", "2")
                .set("spark.executor.extraClassPath", CLASS_PATH)
                .set("spark.executor.extraJavaOptions", String.join(" ", LIGHT_JVM));
        MockFileSystem.settings().forEach((name, value) -> conf.set("spark.hadoop." + name, value));
        return SparkSession.builder().config(conf).getOrCreate();
    }

    /** Kills the executor with this process id, which one of the workers must have started. */
    void killExecutor(long id) {
        daemons.stream()
                .flatMap(Process::descendants)
                .filter(child -> child.pid() == id)
                .findFirst()
                .orElseThrow()
                .destroyForcibly();
    }

    static void await(String what, BooleanSupplier condition) throws InterruptedException {
        Instant end = Instant.now().plus(Duration.ofMinutes(5));
        while (!condition.getAsBoolean()) {
            assertThat(Instant.now()).as("waiting for " + what).isBefore(end);
            Thread.sleep(50);
        }
    }

    @Override
    public void close() {
        for (Process daemon : daemons) {
            List<ProcessHandle> executors = daemon.descendants().toList();
            daemon.destroyForcibly().onExit().join();
            executors.forEach(ProcessHandle::destroyForcibly);
        }
        daemons.clear();
    }

    private String url() {
        return "spark://" + HOST + ":" + port;
    }

    private boolean masterListens() {
        assertThat(daemons.getFirst().isAlive()).as("the master runs").isTrue();
        try (Socket _ = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return true;
        } catch (IOException notYet) {
            return false;
        }
    }

    private void launch(String name, String mainClass, String... arguments) throws IOException {
        List<String> command =
                new ArrayList<>(List.of(ProcessHandle.current().info().command().orElseThrow()));
        command.addAll(LIGHT_JVM);
        command.addAll(List.of(JavaModuleOptions.defaultModuleOptionArray()));
        command.addAll(List.of(
                "-Xmx256m",
                "-Dspark.master.rest.enabled=false",
                "-cp",
                CLASS_PATH,
                mainClass,
                "--host",
                HOST,
                "--webui-port",
                "0"));
        command.addAll(List.of(arguments));
        ProcessBuilder process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(home.resolve(name + ".log").toFile());
        process.environment()
                .putAll(Map.of(
                        "SPARK_HOME", home.toString(),
                        "SPARK_SCALA_VERSION", "2.13",
                        "SPARK_LOCAL_IP", HOST,
                        "SPARK_LOCAL_DIRS", home.resolve("scratch").toString(),
                        "JAVA_HOME", System.getProperty("java.home")));
        daemons.add(process.start());
    }
}
