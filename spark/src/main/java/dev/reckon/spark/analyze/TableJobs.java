package dev.reckon.spark.analyze;

import dev.reckon.engine.analyze.Scanner;
import dev.reckon.engine.analyze.Source;
import dev.reckon.stats.linked.gather.Pass;
import java.util.List;
import org.apache.spark.api.java.JavaPairRDD;

/** The jobs that read one table. */
sealed interface TableJobs permits FileJobs, ViewJobs {
    Jobs jobs();

    /** Runs a job that summarizes some sources, each by itself. */
    List<Scanner.Summarized> summarize(List<Source> sources);

    /** Tasks that each give what one collector of a pass has found, under their own numbers. */
    JavaPairRDD<Long, byte[]> collect(List<Source> sources, List<Integer> columns, Pass<?> pass);
}
