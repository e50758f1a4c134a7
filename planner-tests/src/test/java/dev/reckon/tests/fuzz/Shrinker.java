package dev.reckon.tests.fuzz;

import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import dev.reckon.tests.fuzz.RandomQuery.Written;
import dev.reckon.tests.fuzz.Table.Row;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes a failing query, its tuning and its tables smaller for as long as the same kind of fault remains. */
final class Shrinker {
    /** PostgreSQL takes this, and Reckon does not. */
    private static final Pattern NO_COLUMNS = Pattern.compile("SELECT (DISTINCT )? FROM");

    private final Laboratory laboratory;
    private Fault fault;
    private List<String> rightRows;

    /** A small case, with its right answer, and what went wrong with it. */
    record Shrunk(Case kept, Fault fault) {}

    Shrinker(Laboratory laboratory, Fault fault) {
        this.laboratory = laboratory;
        this.fault = fault;
    }

    Shrunk shrink(Installation installation, Written written, Case failing) {
        Database whole = failing.database();
        Function<Sql, Written> same = sql -> new Written(sql, written.mayFail());
        fails(installation, failing);
        Tuning first = smallest(
                failing.tuning(), Shrinker::simpler, each -> fails(installation, Case.of(written, each, whole)));
        Written query = same.apply(smallest(
                written.sql(), Shrinker::shorter, sql -> fails(installation, Case.of(same.apply(sql), first, whole))));
        Tuning tuning = smallest(first, Shrinker::simpler, each -> fails(installation, Case.of(query, each, whole)));
        Database database = smallest(
                whole, each -> simpler(each, query.sql().forReckon()), each -> fails(Case.of(query, tuning, each)));
        return new Shrunk(Case.of(query, tuning, database).withRows(rightRows), fault);
    }

    /** After a step that works it goes on from the same place, since the steps before that have just failed. */
    private static <T> T smallest(T start, Function<T, Stream<T>> steps, Predicate<T> fails) {
        T best = start;
        for (T before = null; before != best; ) {
            before = best;
            List<T> candidates = steps.apply(best).toList();
            for (int i = 0; i < candidates.size(); ) {
                if (fails.test(candidates.get(i))) {
                    best = candidates.get(i);
                    candidates = steps.apply(best).toList();
                } else {
                    i++;
                }
            }
        }
        return best;
    }

    private static Stream<Sql> shorter(Sql sql) {
        int length = sql.forReckon().length();
        return sql.smaller()
                .filter(each -> each.forReckon().length() < length
                        && !NO_COLUMNS.matcher(each.forReckon()).find());
    }

    private static Stream<Tuning> simpler(Tuning tuning) {
        return Stream.concat(
                        Stream.of(
                                Tuning.DEFAULT,
                                new Tuning(tuning.settings(), 0, tuning.estimates()),
                                new Tuning(tuning.settings(), tuning.costs(), 0)),
                        tuning.settings().keySet().stream()
                                .map(name -> new Tuning(
                                        Maps.filterKeys(tuning.settings(), key -> !key.equals(name)),
                                        tuning.costs(),
                                        tuning.estimates())))
                .filter(each -> !each.equals(tuning));
    }

    private static Stream<Database> simpler(Database database, String query) {
        List<Table> tables = database.tables();
        List<Table> read =
                tables.stream().filter(table -> query.contains(table.name())).toList();
        return Streams.concat(
                        Stream.of(
                                new Database(read.stream().map(Shrinker::bare).toList(), false, 0),
                                new Database(tables, database.verifyKeys(), 0)),
                        IntStream.range(0, tables.size())
                                .boxed()
                                .flatMap(i -> read.contains(tables.get(i)) || isParent(tables.get(i), tables)
                                        ? simpler(tables.get(i), query)
                                                .map(table -> replaced(tables, i, List.of(table)))
                                        : Stream.of(replaced(tables, i, List.of())))
                                .map(database::withTables))
                .filter(each -> !each.equals(database));
    }

    private static boolean isParent(Table table, List<Table> tables) {
        return tables.stream().anyMatch(other -> other.declared().toString().contains(table.name()));
    }

    private static Stream<Table> simpler(Table table, String query) {
        List<Row> rows = table.rows();
        int half = rows.size() / 2;
        Stream<List<Row>> fewer = Stream.concat(
                rows.size() < 4 ? Stream.empty() : Stream.of(rows.subList(0, half), rows.subList(half, rows.size())),
                IntStream.range(0, rows.size()).mapToObj(i -> replaced(rows, i, List.of())));
        return Stream.concat(
                Stream.of(bare(table), withoutUnreadColumns(table, query)),
                fewer.map(each -> table.withRows(each, table.formerRows())));
    }

    private static Table bare(Table table) {
        List<Table.Column> columns = table.columns().stream()
                .map(column -> new Table.Column(column.name(), column.type(), false))
                .toList();
        return new Table(table.name(), columns, table.rows(), null, null, null, null);
    }

    /** Those stay that constraints and indexes may name. */
    private static Table withoutUnreadColumns(Table table, String query) {
        String uses = query + " id a " + table.declared() + table.figures() + table.storage();
        List<Integer> kept = IntStream.range(0, table.columns().size())
                .filter(i -> uses.matches("(?s).*\\b" + table.columns().get(i).name() + "\\b.*"))
                .boxed()
                .toList();
        Function<List<Row>, List<Row>> narrow = rows -> rows == null
                ? null
                : rows.stream()
                        .map(row -> new Row(kept.stream().map(row.values()::get).toList()))
                        .toList();
        return new Table(
                table.name(),
                kept.stream().map(table.columns()::get).toList(),
                narrow.apply(table.rows()),
                narrow.apply(table.formerRows()),
                table.declared(),
                table.figures(),
                table.storage());
    }

    private static <T> List<T> replaced(List<T> list, int index, List<T> replacement) {
        List<T> result = new ArrayList<>(list);
        result.remove(index);
        result.addAll(index, replacement);
        return result;
    }

    private boolean fails(Case subject) {
        try (Installation installation = new Installation(laboratory, subject.database())) {
            return fails(installation, subject);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private boolean fails(Installation installation, Case subject) {
        try {
            Trial trial = new Trial(installation, subject);
            Fault found = trial.run(fault.engine(), fault.optimized(), _ -> {}).orElse(null);
            if (found == null || !found.kind().equals(fault.kind())) {
                return false;
            }
            fault = found;
            rightRows = trial.expected().lines();
            return true;
        } catch (Trial.Unanswered _) {
            return false;
        }
    }
}
