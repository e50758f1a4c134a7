package dev.reckon.optimizer.facts;

import com.google.common.math.LongMath;
import dev.reckon.optimizer.interpret.range.Casts;
import dev.reckon.optimizer.interpret.range.RowBounds;
import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.rules.plan.Plans;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.SetOp;

/** The facts of UNION, INTERSECT and EXCEPT. */
record SetFacts(SetOp setOp, Facts facts) {
    static NodeFacts of(SetOp setOp, Facts facts) {
        SetFacts set = new SetFacts(setOp, facts);
        return switch (setOp.kind) {
            case UNION -> set.union();
            case INTERSECT -> set.within(setOp.getInputs());
            default -> set.within(setOp.getInputs().subList(0, 1));
        };
    }

    private NodeFacts union() {
        List<RelNode> inputs = setOp.getInputs();
        if (inputs.stream().allMatch(input -> facts.of(input).isEmpty())) {
            return NodeFacts.empty(Plans.width(setOp));
        }
        long minRows =
                inputs.stream().mapToLong(input -> facts.of(input).minRows()).reduce(0, LongMath::saturatedAdd);
        return new NodeFacts(
                row(inputs, ValueSet::union),
                setOp.all ? minRows : Math.min(1, minRows),
                () -> uniqueness(inputs, LongMath::saturatedAdd));
    }

    /** Rows that are in each of some inputs. */
    private NodeFacts within(List<RelNode> inputs) {
        RowBounds row = row(inputs, ValueSet::intersection);
        boolean empty = inputs.stream().anyMatch(input -> facts.of(input).isEmpty())
                || IntStream.range(0, row.width())
                        .anyMatch(field -> row.column(field).isEmpty());
        return empty ? NodeFacts.empty(row.width()) : new NodeFacts(row, 0, () -> uniqueness(inputs, Math::min));
    }

    private RowBounds row(List<RelNode> inputs, Function<List<ValueSet>, ValueSet> combine) {
        return new RowBounds(
                Plans.width(setOp),
                field -> facts.bounds()
                        .ofType(
                                Facts.type(setOp, field),
                                combine.apply(inputs.stream()
                                        .map(input -> column(input, field))
                                        .toList())));
    }

    private ValueSet column(RelNode input, int field) {
        return Casts.coerce(
                Facts.type(input, field),
                Facts.type(setOp, field),
                facts.of(input).column(field));
    }

    private Uniqueness uniqueness(List<RelNode> inputs, LongBinaryOperator combine) {
        Uniqueness limit = Uniqueness.ofAtMost(inputs.stream()
                .mapToLong(input -> facts.of(input).maxRows())
                .reduce(combine)
                .orElseThrow());
        return setOp.all ? limit : limit.distinctOn(Plans.width(setOp));
    }
}
