package dev.reckon.engine.catalog;

import java.util.List;

/**
 * The keys that a schema claims for a table. Real data breaks them, so they are estimates. Names are spelled as the
 * catalog spells them.
 *
 * @param unique the primary key, if there is one, and then each UNIQUE constraint
 * @param foreign the references to other tables, or to this one
 */
public record DeclaredKeys(List<List<String>> unique, List<ForeignKey> foreign) {
    /** No keys at all. */
    public static final DeclaredKeys NONE = new DeclaredKeys(List.of(), List.of());

    /**
     * A claim that each row's values, unless one is NULL, occur in another table.
     *
     * @param columns the columns of the table that refers
     * @param parentTable the table referred to
     * @param parentColumns its columns, pairwise with {@code columns}
     */
    public record ForeignKey(List<String> columns, String parentTable, List<String> parentColumns) {}
}
