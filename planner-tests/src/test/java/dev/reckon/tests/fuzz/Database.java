package dev.reckon.tests.fuzz;

import java.util.List;

/**
 * Tables, and how they are analyzed.
 *
 * @param verifyKeys whether the declared keys that hold become facts
 * @param sampleRows the size of each table's linked sample
 */
record Database(List<Table> tables, boolean verifyKeys, int sampleRows) {
    Database withTables(List<Table> others) {
        return new Database(others, verifyKeys, sampleRows);
    }
}
