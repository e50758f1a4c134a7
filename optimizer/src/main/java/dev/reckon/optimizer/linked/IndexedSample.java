package dev.reckon.optimizer.linked;

import com.google.common.base.Suppliers;
import dev.reckon.stats.linked.Link;
import dev.reckon.stats.linked.TableSample;
import dev.reckon.stats.vector.ColumnVector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A table's sample, with all that can be worked out before a query is known. Queries on any thread share it. */
final class IndexedSample {
    private final TableSample sample;
    private final Map<String, ColumnVector> columns = new HashMap<>();
    private final float[] unseen;
    private final double unseenRows;
    private final Hits allRows;
    private final List<Supplier<IndexedLink>> links;

    IndexedSample(TableSample sample) {
        this.sample = sample;
        for (int column = 0; column < sample.columns().size(); column++) {
            columns.put(sample.columns().get(column), sample.rows().column(column));
        }
        unseenRows = (double) sample.tableRows() - sample.size();
        unseen = new float[sample.size()];
        double total = 0;
        for (int row = 0; row < unseen.length; row++) {
            unseen[row] = (float) (1 / sample.chance(row) - 1);
            total += unseen[row];
        }
        for (int row = 0; row < unseen.length && total > 0; row++) {
            unseen[row] *= (float) (unseenRows / total);
        }
        allRows = size() == 0 ? new Hits(0, 0, 0) : Hits.of(RowSets.inAll(List.of(), size()), this);
        links = sample.links().stream()
                .<Supplier<IndexedLink>>map(link -> Suppliers.memoize(() -> new IndexedLink(sample, link, unseen)))
                .toList();
    }

    int size() {
        return sample.size();
    }

    Hits allRows() {
        return allRows;
    }

    double tableRows() {
        return (double) sample.tableRows();
    }

    /** The table's rows that are not in the sample. */
    double unseenRows() {
        return unseenRows;
    }

    /** For each sampled row, how many of the others it stands for. */
    float[] unseen() {
        return unseen;
    }

    @Nullable
    ColumnVector column(String name) {
        return columns.get(name);
    }

    List<Link> links() {
        return sample.links();
    }

    IndexedLink link(int position) {
        return links.get(position).get();
    }
}
