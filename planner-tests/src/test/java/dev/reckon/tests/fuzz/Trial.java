package dev.reckon.tests.fuzz;

import com.google.common.base.Throwables;
import dev.reckon.engine.Engine;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.sql.Query;
import dev.reckon.optimizer.Plan;
import dev.reckon.rules.plan.PlanSearch;
import dev.reckon.testing.Answer;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;

/** Judges runs of one query by the answer that PostgreSQL gives to its text. */
final class Trial {
    private static final Pattern ORDERED = Pattern.compile(" ORDER BY [^()]*$");
    private static final Pattern ARITHMETIC_ERROR = Pattern.compile("(?i)by zero|overflow|out of range");

    private final Installation installation;
    private final Case subject;
    private final Map<Analyzed, Query> converted = new HashMap<>();
    private final Answer expected;

    /** Why a query has no answer to compare with. */
    static final class Unanswered extends Exception {
        private static final long serialVersionUID = 1;

        Unanswered(Exception cause) {
            super(cause.getMessage(), cause);
        }

        /** Otherwise the query is not valid. */
        boolean isDataError() {
            return isOfArithmetic(this) || String.valueOf(getMessage()).contains("more than one row");
        }
    }

    Trial(Installation installation, Case subject) throws Unanswered {
        this.installation = installation;
        this.subject = subject;
        try {
            this.expected = installation.oracle().answer(subject.textForPostgres());
        } catch (SQLException e) {
            throw new Unanswered(e);
        }
    }

    Answer expected() {
        return expected;
    }

    /** Runs the query's plan, which it shows to an onlooker, or the query as written. */
    Optional<Fault> run(Engine engine, boolean optimized, Consumer<Plan> onlooker) {
        try {
            return judge(
                    engine,
                    optimized,
                    optimized ? plan(engine, onlooker) : query(engine).rel());
        } catch (RuntimeException | AssertionError | StackOverflowError e) {
            return Optional.of(new Fault(engine, optimized, kindOf(e), describe(e)));
        }
    }

    /** Only a run can be excused for failing. Planning never is. */
    private Optional<Fault> judge(Engine engine, boolean optimized, RelNode plan) {
        try {
            Answer answer = Answer.of(installation.backend(engine).run(plan));
            return answer.differenceFrom(expected)
                    .or(() -> differenceInOrder(answer))
                    .map(difference -> new Fault(engine, optimized, Fault.WRONG_ROWS, difference));
        } catch (ReckonException e) {
            if (subject.mayFail() && isOfArithmetic(e) && (!optimized || isExcused(engine, plan))) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private RelNode plan(Engine engine, Consumer<Plan> onlooker) {
        Plan plan = installation.catalog(engine).plan(query(engine), installation.backend(engine), subject.tuning());
        onlooker.accept(plan);
        return plan.rel();
    }

    private Query query(Engine engine) {
        return converted.computeIfAbsent(installation.catalog(engine), catalog -> catalog.convert(subject.query()));
    }

    private Optional<String> differenceInOrder(Answer answer) {
        boolean differs = ORDERED.matcher(subject.query()).find()
                && IntStream.range(0, answer.rows().size())
                        .anyMatch(i ->
                                row(answer, i).differenceFrom(row(expected, i)).isPresent());
        return differs ? Optional.of("The order is wrong:\n" + answer) : Optional.empty();
    }

    private static Answer row(Answer answer, int index) {
        return new Answer(List.of(answer.rows().get(index)));
    }

    /** Engines skip different parts of a query, so one that can fail may do so on some of them only. */
    private boolean isExcused(Engine engine, RelNode plan) {
        return failsAsWritten() || failsInDuckDbsSubquery(engine, plan);
    }

    /** DuckDB runs a subquery that is left to it ahead of the CASE around it, in the query as written too. */
    private boolean failsInDuckDbsSubquery(Engine engine, RelNode plan) {
        return engine == Engine.DUCKDB
                && PlanSearch.anyNode(plan, PlanSearch::hasSubquery)
                && fails(engine, query(engine).rel());
    }

    /** A part counts too: whether an engine runs it beside an empty table depends on the order of the join. */
    private boolean failsAsWritten() {
        return PlanSearch.anyNode(
                query(Engine.CALCITE).rel(),
                part -> part instanceof Project && isUncorrelated(part) && fails(Engine.CALCITE, part));
    }

    private static boolean isUncorrelated(RelNode part) {
        Set<CorrelationId> read = new HashSet<>();
        PlanSearch.anyExpression(part, each -> {
            if (each instanceof RexFieldAccess access && access.getReferenceExpr() instanceof RexCorrelVariable row) {
                read.add(row.id);
            }
            return false;
        });
        PlanSearch.anyNode(part, node -> {
            read.removeAll(node.getVariablesSet());
            return false;
        });
        return read.isEmpty();
    }

    private boolean fails(Engine engine, RelNode part) {
        try {
            installation.backend(engine).run(part).toList();
            return false;
        } catch (ReckonException e) {
            return isOfArithmetic(e);
        }
    }

    private static boolean isOfArithmetic(Exception failure) {
        return ARITHMETIC_ERROR.matcher(String.valueOf(failure.getMessage())).find();
    }

    /** The start of the message, without the names and numbers that change with the query. */
    private static String kindOf(Throwable failure) {
        if (!(failure instanceof ReckonException)) {
            return failure.getClass().getName();
        }
        String words = String.valueOf(failure.getMessage()).replaceAll("\"[^\"]*\"|\\S*\\d\\S*", "");
        return words.substring(0, Math.min(words.length(), 60));
    }

    private static String describe(Throwable failure) {
        Throwable cause = Throwables.getRootCause(failure);
        return cause instanceof SQLException
                ? failure.getMessage()
                : failure + "\n"
                        + String.join(
                                "\n",
                                Throwables.getStackTraceAsString(cause)
                                        .lines()
                                        .limit(6)
                                        .toList());
    }
}
