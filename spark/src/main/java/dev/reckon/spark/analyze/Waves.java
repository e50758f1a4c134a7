package dev.reckon.spark.analyze;

import com.google.common.collect.Lists;
import dev.reckon.engine.analyze.Scanner;
import dev.reckon.engine.analyze.Source;
import dev.reckon.engine.analyze.read.Workers;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.LongConsumer;

/** Summarizes files a job at a time, one job ahead of their use, so that the driver holds two jobs' results at most. */
final class Waves implements Scanner.Summaries {
    private final TableJobs jobs;
    private final Workers workers;
    private final Iterator<List<Source>> waves;
    private final Iterator<Source> sources;
    private final Queue<Scanner.Summarized> arrived = new ArrayDeque<>();
    private Future<List<Scanner.Summarized>> running;

    /** Starts the first job, of so many sources. */
    Waves(TableJobs jobs, List<Source> sources, int size, Workers workers) {
        this.jobs = jobs;
        this.workers = workers;
        this.waves = Lists.partition(sources, size).iterator();
        this.sources = sources.iterator();
        this.running = startNext();
    }

    @Override
    public Scanner.Summarized next(LongConsumer bytesRead) {
        if (arrived.isEmpty()) {
            arrived.addAll(Workers.await(running));
            running = startNext();
        }
        bytesRead.accept(sources.next().bytes());
        return arrived.remove();
    }

    @Override
    public void cancel() {
        running.cancel(true);
    }

    private Future<List<Scanner.Summarized>> startNext() {
        if (!waves.hasNext()) {
            return CompletableFuture.completedFuture(List.of());
        }
        List<Source> wave = waves.next();
        return workers.submit(() -> jobs.summarize(wave));
    }
}
