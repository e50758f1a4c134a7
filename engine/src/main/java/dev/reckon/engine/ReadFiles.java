package dev.reckon.engine;

import com.google.common.collect.Sets;
import dev.reckon.engine.backend.ScannedFiles;
import dev.reckon.engine.catalog.DataFile;
import dev.reckon.engine.catalog.FileTable;
import dev.reckon.engine.catalog.Fingerprints;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.rules.plan.PlanSearch;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableScan;

/** The files that a plan reads, as they were when it was made. What it proved of their rows holds only for those. */
record ReadFiles(Set<DataFile> files) {
    static ReadFiles of(RelNode plan) {
        Set<DataFile> files = Sets.newIdentityHashSet();
        var _ = PlanSearch.anyNode(plan, node -> {
            if (node instanceof TableScan scan) {
                scan.getTable()
                        .maybeUnwrap(FileTable.class)
                        .ifPresent(table -> files.addAll(ScannedFiles.of(scan, table)));
            }
            return false;
        });
        return new ReadFiles(files);
    }

    Optional<DataFile> changed() {
        return files.stream().filter(file -> !Fingerprints.isUnchanged(file)).findAny();
    }

    /** Fails if rows that were given may be from two states of a file. */
    void checkUnchanged() {
        changed().ifPresent(file -> {
            throw new ReckonException(file.path() + " changed while the query ran. Run it again.");
        });
    }
}
