package dev.reckon.benchmarks.overhead;

import com.google.common.math.Quantiles;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.List;

/** Times whole runs of the command line, with and without its ahead-of-time cache. */
public final class StartUpBenchmark {
    private static final int RUNS = 3;

    private static final String QUERY = """
            SELECT n_name, sum(o_totalprice) FROM orders JOIN customer ON o_custkey = c_custkey
            JOIN nation ON c_nationkey = n_nationkey WHERE o_orderdate >= '1995-01-01' GROUP BY n_name""";

    private StartUpBenchmark() {}

    /** Prints median seconds. Takes the path of the launcher. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        System.out.println("         with  without  ratio");
        for (String command : List.of("explain", "query")) {
            List<String> line = List.of(arguments[0], command, "tpch", QUERY);
            seconds(line, "on");
            double[] with = new double[RUNS];
            double[] without = new double[RUNS];
            for (int run = 0; run < RUNS; run++) {
                with[run] = seconds(line, "on");
                without[run] = seconds(line, "off");
            }
            double fast = Quantiles.median().compute(with);
            double slow = Quantiles.median().compute(without);
            System.out.printf("%-7s %5.2f %8.2f %6.2f%n", command, fast, slow, slow / fast);
        }
    }

    private static double seconds(List<String> line, String cache) throws IOException, InterruptedException {
        ProcessBuilder process =
                new ProcessBuilder(line).redirectOutput(Redirect.DISCARD).redirectError(Redirect.INHERIT);
        process.environment().put("RECKON_AOT", cache);
        long start = System.nanoTime();
        if (process.start().waitFor() != 0) {
            throw new IOException("Failed: " + line);
        }
        return (System.nanoTime() - start) / 1e9;
    }
}
