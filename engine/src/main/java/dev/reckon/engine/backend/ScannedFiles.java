package dev.reckon.engine.backend;

import dev.reckon.engine.catalog.DataFile;
import dev.reckon.engine.catalog.FileTable;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.optimizer.rel.PartitionScan;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.core.TableScan;

/** Which files a scan must read. */
public final class ScannedFiles {
    private ScannedFiles() {}

    /** All of the scanned table's files, or those that pruning left, in the table's order. */
    public static List<DataFile> of(TableScan scan, FileTable table) {
        if (!(scan instanceof PartitionScan pruned)) {
            return table.files();
        }
        Set<String> survivors = Set.copyOf(pruned.partitions());
        List<DataFile> files = table.files().stream()
                .filter(file -> survivors.contains(file.name()))
                .toList();
        if (files.size() != survivors.size()) {
            throw new ReckonException("The files of " + table.name() + " changed while the query was planned");
        }
        return files;
    }
}
