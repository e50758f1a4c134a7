package dev.reckon.engine;

import com.google.common.cache.CacheBuilder;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.sql.Query;
import dev.reckon.engine.text.SqlText;
import dev.reckon.engine.text.Tokens;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Treats a client's latest queries as prepared, so that one that comes again is neither parsed nor planned. */
final class RecentQueries {
    private static final int MOST_QUERIES = 32;
    private static final int LONGEST_TEXT = 10_000;

    private final Function<SqlText, PreparedQuery> preparer;

    /** A query is taken out while it starts, as it is for one thread. */
    private final Map<SqlText, PreparedQuery> idle = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumSize(MOST_QUERIES)
            .softValues()
            .<SqlText, PreparedQuery>build()
            .asMap();

    RecentQueries(Function<SqlText, PreparedQuery> preparer) {
        this.preparer = preparer;
    }

    Result.Table run(SqlText text, Cancellation cancellation) {
        PreparedQuery known = idle.remove(text);
        PreparedQuery query = known != null ? known : preparer.apply(text);
        Result.Table result =
                known != null ? query.run(List.of(), cancellation) : query.runAsConverted(List.of(), cancellation);
        if (text.sql().length() <= LONGEST_TEXT && namesTablesExactly(query.query())) {
            idle.put(text, query);
        }
        return result;
    }

    /** For when more is known of the data, so that the same query may get a better plan. */
    void forget() {
        idle.clear();
    }

    /** A name in another letter case would come to mean a new table that is spelled so. */
    private static boolean namesTablesExactly(Query query) {
        for (Tokens tokens = new Tokens(query.text()); !tokens.atEnd(); ) {
            String word = tokens.next().text();
            for (CatalogTable table : query.tables()) {
                if (word.equalsIgnoreCase(table.name()) && !word.equals(table.name())) {
                    return false;
                }
            }
        }
        return true;
    }
}
