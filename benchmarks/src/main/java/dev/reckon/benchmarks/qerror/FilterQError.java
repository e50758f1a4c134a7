package dev.reckon.benchmarks.qerror;

import dev.reckon.benchmarks.qerror.FilterGenerator.Form;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.backend.Rows;
import dev.reckon.engine.embedded.DuckDbText;
import dev.reckon.engine.text.SqlText;
import dev.reckon.optimizer.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Generates filters on each table of some catalogs, and prints the q-errors of their estimates by form. */
@Command(name = "FilterQError")
public final class FilterQError implements Runnable {
    private static final String HEADLINE = "one column, keeping 1% or more";
    private static final Set<Form> OF_ONE_COLUMN = Set.of(Form.COMPARISON, Form.BETWEEN);
    private static final int DRAWN_ROWS = 1000;

    @Parameters(arity = "1..*", description = "Catalogs with data.")
    private List<String> catalogs = new ArrayList<>();

    @Option(names = "--tries", description = "How many filters of each form to try on a table.")
    private int tries = 20;

    @Option(names = "--least-rows", description = "Smaller tables are left out, as their statistics are exact.")
    private int leastRows = 5000;

    @Option(names = "--seed")
    private long seed = 1;

    @Mixin
    private CatalogOptions options = new CatalogOptions();

    private record Generated(Form form, String condition) {}

    public static void main(String[] args) {
        System.exit(new CommandLine(new FilterQError()).execute(args));
    }

    @Override
    public void run() {
        QErrors errors = new QErrors();
        Random random = new Random(seed);
        for (String catalog : catalogs) {
            try (Reckon reckon = options.open(catalog)) {
                reckon.catalog().tableNames().forEach(table -> score(reckon, table, random, errors));
            }
        }
        errors.printSummary();
        errors.printWorst(HEADLINE, options.worst);
    }

    private void score(Reckon reckon, String table, Random random, QErrors errors) {
        String from = " FROM " + DuckDbText.identifier(table);
        List<List<@Nullable Object>> drawn = new ArrayList<>();
        long tableRows = draw(asWritten(reckon, "SELECT *" + from), random, drawn);
        if (tableRows < leastRows) {
            return;
        }
        FilterGenerator generator = new FilterGenerator(reckon.table(table).columnNames(), drawn, random);
        List<Generated> filters = new ArrayList<>();
        for (Form form : Form.values()) {
            int count = OF_ONE_COLUMN.contains(form) ? 2 * tries : tries;
            Stream.generate(() -> generator.next(form))
                    .limit(count)
                    .flatMap(Optional::stream)
                    .forEach(condition -> filters.add(new Generated(form, condition)));
        }
        String counts = filters.stream()
                .map(filter -> "COUNT(*) FILTER (WHERE " + filter.condition() + ")")
                .collect(Collectors.joining(", "));
        List<@Nullable Object> actual =
                asWritten(reckon, "SELECT " + counts + from).toList().getFirst();
        for (int i = 0; i < filters.size(); i++) {
            Generated filter = filters.get(i);
            String sql = "SELECT 1" + from + " WHERE " + filter.condition();
            Plan plan = reckon.plan(
                    reckon.convert(SqlText.of(sql)), reckon.connect().session());
            QErrors.Case measured = new QErrors.Case(
                    sql,
                    plan.estimator().rows(plan.rel()).rows(),
                    ((Number) Objects.requireNonNull(actual.get(i))).doubleValue());
            errors.add(filter.form().name().toLowerCase(Locale.ROOT).replace('_', ' '), measured);
            if (OF_ONE_COLUMN.contains(filter.form()) && measured.actual() >= 0.01 * (double) tableRows) {
                errors.add(HEADLINE, measured);
            }
        }
    }

    private static Rows asWritten(Reckon reckon, String sql) {
        return reckon.backend().run(reckon.convert(SqlText.of(sql)).rel());
    }

    /** Fills a reservoir, and returns the number of rows. */
    private static long draw(Rows rows, Random random, List<List<@Nullable Object>> reservoir) {
        long count = 0;
        try (rows) {
            while (rows.next()) {
                long place = ++count <= DRAWN_ROWS ? reservoir.size() : random.nextLong(count);
                if (place < DRAWN_ROWS) {
                    List<@Nullable Object> row = new ArrayList<>();
                    IntStream.range(0, rows.rowType().getFieldCount()).forEach(column -> row.add(rows.get(column)));
                    if (place == reservoir.size()) {
                        reservoir.add(row);
                    } else {
                        reservoir.set((int) place, row);
                    }
                }
            }
        }
        return count;
    }
}
