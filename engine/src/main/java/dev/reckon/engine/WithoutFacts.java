package dev.reckon.engine;

import dev.reckon.stats.Attachment;
import dev.reckon.stats.StatisticsProvider;
import dev.reckon.stats.StatisticsRequest;
import dev.reckon.stats.TableFacts;
import dev.reckon.stats.TableName;
import dev.reckon.stats.TableStatistics;
import java.util.Optional;

/** The estimates of another provider, with none of its facts or partitions, for a plan that outlives the files. */
record WithoutFacts(StatisticsProvider provider) implements StatisticsProvider {
    @Override
    public Optional<TableStatistics> statistics(StatisticsRequest request) {
        return provider.statistics(request).map(known -> new TableStatistics(TableFacts.NONE, known.estimates()));
    }

    @Override
    public <T> Optional<T> attachment(TableName table, Attachment<T> attachment) {
        return provider.attachment(table, attachment);
    }

    @Override
    public boolean mayBlock() {
        return provider.mayBlock();
    }
}
