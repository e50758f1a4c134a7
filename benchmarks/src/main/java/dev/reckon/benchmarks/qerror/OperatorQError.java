package dev.reckon.benchmarks.qerror;

import dev.reckon.engine.Reckon;
import dev.reckon.engine.measure.Measurements;
import dev.reckon.engine.text.SqlText;
import dev.reckon.optimizer.Plan;
import dev.reckon.optimizer.explain.ExplainFormat;
import dev.reckon.optimizer.explain.ExplainOptions;
import dev.reckon.optimizer.session.Session;
import dev.reckon.testing.tpc.TpcQuery;
import java.util.Locale;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Exchange;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Plans the TPC-H or TPC-DS queries, counts the rows of every operator, and prints the q-errors by operator. */
@Command(name = "OperatorQError")
public final class OperatorQError implements Runnable {
    private static final String ALL = "all operators";

    @Parameters(description = "A catalog with the benchmark's tables, such as tpch:1.")
    private String catalog = "";

    @Option(names = "--tpcds", description = "Run the TPC-DS queries rather than those of TPC-H.")
    private boolean tpcds;

    @Option(names = "--only", description = "A regular expression for the names of the queries to run.")
    private String only = ".*";

    @Option(names = "--plans", description = "Print each plan with its estimated and actual rows.")
    private boolean plans;

    @Mixin
    private CatalogOptions options = new CatalogOptions();

    public static void main(String[] args) {
        System.exit(new CommandLine(new OperatorQError()).execute(args));
    }

    @Override
    public void run() {
        QErrors errors = new QErrors();
        try (Reckon reckon = options.open(catalog)) {
            Session session = reckon.connect().session();
            Measurements measurements =
                    new Measurements(reckon.catalog(), reckon.backend(), options.statistics, System.err::println);
            for (TpcQuery query : tpcds ? TpcQuery.tpcds() : TpcQuery.tpch()) {
                if (query.name().matches(only)) {
                    Plan plan = reckon.plan(reckon.convert(SqlText.of(query.sql())), session);
                    int rows = reckon.backend().run(plan.rel()).toList().size();
                    score(query, plan, measurements.measure(plan.rel(), rows, session, () -> false), errors);
                }
            }
        }
        errors.printSummary();
        errors.printWorst(ALL, options.worst);
    }

    /** Scans and operators that only pass rows on are left out: they would flatter the figures, or count twice. */
    private void score(TpcQuery query, Plan plan, Map<RelNode, Long> actual, QErrors errors) {
        actual.forEach((rel, rows) -> {
            if (!(rel instanceof TableScan
                    || rel instanceof Project
                    || rel instanceof Exchange
                    || (rel instanceof Sort sort && sort.fetch == null))) {
                String kind = rel instanceof Join join
                        ? join.getJoinType().lowerName + " join"
                        : rel.getRelTypeName().replace("Logical", "").toLowerCase(Locale.ROOT);
                QErrors.Case measured = new QErrors.Case(
                        query.name() + " " + kind, plan.estimator().rows(rel).rows(), (double) rows);
                errors.add(kind, measured);
                errors.add(ALL, measured);
            }
        });
        if (plans) {
            System.out.println(query.name());
            System.out.println(plan.explanation(ExplainOptions.PLAIN.withActualRows(actual))
                    .format(ExplainFormat.TEXT));
        }
    }
}
