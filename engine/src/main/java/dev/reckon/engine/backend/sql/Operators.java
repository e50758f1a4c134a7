package dev.reckon.engine.backend.sql;

import static java.util.stream.Collectors.joining;

import dev.reckon.rules.plan.PlanSearch;
import dev.reckon.rules.plan.Plans;
import dev.reckon.rules.plan.SharedPlan;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.RepeatUnion;
import org.apache.calcite.rel.core.Sample;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.TableSpool;
import org.apache.calcite.rel.core.Uncollect;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Writes one statement's relational operators. */
final class Operators {
    private final Dialect dialect;
    private final Function<TableScan, String> tables;
    private final Scopes scopes;
    private final Expressions expressions;
    private final Joins joins;
    private final SetOperations sets;
    private final Groupings groupings;
    private final Pins pins;
    private final SequencedMap<String, Layout.Part> shared = new LinkedHashMap<>();

    Operators(
            Dialect dialect,
            Function<TableScan, String> tables,
            @Nullable List<? extends @Nullable Object> parameters) {
        this.dialect = dialect;
        this.tables = tables;
        this.scopes = new Scopes(dialect);
        this.pins = new Pins(dialect);
        this.expressions =
                new Expressions(dialect, rel -> Layout.onOneLine(write(rel).named(List.of())), parameters);
        this.sets = new SetOperations(this, scopes, dialect);
        this.joins = new Joins(this, expressions, scopes, dialect);
        this.groupings = new Groupings(this, expressions, scopes, dialect);
    }

    /** A finished query, after the definitions of the sub-plans that it shares. */
    Layout.Part statement(Layout.Part query) {
        return layout -> {
            shared.forEach((name, definition) -> layout.add(
                            name.equals(shared.firstEntry().getKey()) ? "WITH " : ", ")
                    .add(name + " " + dialect.computedOnce() + " ")
                    .nested(definition));
            (shared.isEmpty() ? layout : layout.line("")).add(query);
        };
    }

    Select write(RelNode rel) {
        return switch (rel) {
            case TableScan scan -> scan(scan);
            case Values values -> values(values);
            case Filter filter -> filter(filter);
            case Project project -> project(WindowStages.split(project));
            case Join join -> {
                pins.against(join, join.getCondition());
                Select joined = joins.write(join);
                // DuckDB mixes up the columns of a join with a subquery in its ON, if that is directly inside another.
                yield PlanSearch.hasSubquery(join) ? scopes.around(joined, join.getRowType()) : joined;
            }
            case Correlate correlate -> joins.write(correlate);
            case Aggregate aggregate -> groupings.write(aggregate, List.of());
            case Sort sort -> sort(sort);
            case SetOp operation -> sets.write(operation);
            case SharedPlan reader -> shared(reader);
            case RepeatUnion recursion -> sets.write(recursion);
            case TableSpool spool -> write(spool.getInput());
            case Uncollect uncollect -> uncollect(uncollect);
            case Sample sample -> sample(sample);
            default -> throw dialect.unsupported("the operator " + rel.getRelTypeName());
        };
    }

    /** An operator's rows in a select that takes any clause. */
    Select open(RelNode rel) {
        Select select = write(rel);
        return select.isOpen() ? select : scopes.around(select, rel.getRowType());
    }

    /** An operator's rows in a select that can be joined. */
    Select fromOnly(RelNode rel) {
        Select select = write(rel);
        return select.isFromOnly() ? select : scopes.around(select, rel.getRowType());
    }

    private Select scan(TableScan scan) {
        if (Plans.isWorkingTable(scan)) {
            String name = sets.recursiveName(scan.getTable());
            return scopes.naming(layout -> layout.add(name), scopes.names(scan.getRowType()));
        }
        String table = tables.apply(scan);
        List<String> names = scan.getRowType().getFieldNames();
        return scopes.over(
                layout -> layout.add(table),
                names.stream().map(dialect::identifier).toList());
    }

    private Select shared(SharedPlan reader) {
        String name = dialect.identifier("shared " + reader.share());
        List<String> names = scopes.names(reader.getRowType());
        if (!shared.containsKey(name)) {
            shared.put(name, write(reader.getInput()).named(names));
        }
        return scopes.naming(layout -> layout.add(name), names);
    }

    private Select values(Values values) {
        List<RelDataType> types = RelOptUtil.getFieldTypeList(values.getRowType());
        String rows = values.getTuples().isEmpty()
                ? tuple(types.stream().map(type -> dialect.cast("NULL", type)).toList())
                : values.getTuples().stream().map(row -> tuple(row, types)).collect(joining(", "));
        Select select = scopes.naming(layout -> layout.add("(VALUES " + rows + ")"), scopes.names(values.getRowType()));
        if (values.getTuples().isEmpty()) {
            select.where(List.of("FALSE"));
        }
        return select;
    }

    private String tuple(List<RexLiteral> row, List<RelDataType> types) {
        return tuple(IntStream.range(0, row.size())
                .mapToObj(i -> expressions.literal(row.get(i), types.get(i)))
                .toList());
    }

    private static String tuple(List<String> values) {
        return values.isEmpty() ? "(1)" : "(" + String.join(", ", values) + ")";
    }

    private Select filter(Filter filter) {
        pins.against(filter, filter.getCondition());
        Select select = open(filter.getInput());
        List<String> row = select.columns();
        select.where(expressions.correlated(
                filter.getVariablesSet(), row, () -> expressions.conjunctsOf(filter, filter.getCondition(), row)));
        return select;
    }

    private Select project(Project project) {
        List<RexNode> items = project.getProjects();
        Select input = project.getInput() instanceof Aggregate aggregate
                        && project.getVariablesSet().isEmpty()
                ? groupings.write(aggregate, items)
                : write(project.getInput());
        if (items.stream().allMatch(RexInputRef.class::isInstance) && (input.hasOnlyNames() || isChoice(items))) {
            input.choose(expressions.writeAll(items, input.columns()));
            return input;
        }
        // Under a limit, the engine could compute the items for rows that the plan never gives them.
        Select select = input.hasOnlyNames() && !input.isLimited()
                ? input
                : scopes.around(input, project.getInput().getRowType());
        List<String> row = select.columns();
        select.compute(expressions.correlated(
                project.getVariablesSet(),
                row,
                () -> items.stream()
                        .map(item -> pins.write(item, expressions.write(item, row)))
                        .toList()));
        return select;
    }

    /** Whether references repeat no computation, and leave an aggregate with no GROUP BY something to compute. */
    private static boolean isChoice(List<RexNode> references) {
        return !references.isEmpty() && references.stream().distinct().count() == references.size();
    }

    private Select sort(Sort sort) {
        RelNode input = sort.getInput();
        Select select = write(input);
        boolean ordered = !sort.getCollation().getFieldCollations().isEmpty();
        if (select.isLimited() || (ordered && !select.hasOnlyNames())) {
            select = scopes.around(select, input.getRowType());
        }
        if (ordered) {
            select.orderBy(Expressions.sortKeys(sort.getCollation(), select.columns()));
        }
        select.limit((count(" LIMIT ", sort.fetch) + count(" OFFSET ", sort.offset)).strip());
        return select;
    }

    private String count(String keyword, @Nullable RexNode rows) {
        return switch (rows) {
            case null -> "";
            case RexLiteral literal -> keyword + literal.getValueAs(Long.class);
            default -> keyword + expressions.write(rows, List.of());
        };
    }

    private Select uncollect(Uncollect uncollect) {
        Select select = open(uncollect.getInput());
        List<String> arrays = select.columns();
        if (uncollect.getRowType().getFieldCount() != arrays.size() + (uncollect.withOrdinality ? 1 : 0)) {
            throw dialect.unsupported("UNNEST of rows or maps");
        }
        select.compute(dialect.unnest(arrays, uncollect.withOrdinality));
        // The items make rows, so none of them may be dropped from this select.
        return scopes.around(select, uncollect.getRowType());
    }

    private Select sample(Sample sample) {
        if (sample.getSamplingParameters().isRepeatable()) {
            throw dialect.unsupported("a REPEATABLE sample");
        }
        Select select = open(sample.getInput());
        select.where(List.of(
                "RANDOM() < " + sample.getSamplingParameters().sampleRate.toPlainString()));
        return select;
    }
}
