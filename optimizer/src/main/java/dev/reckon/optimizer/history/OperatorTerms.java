package dev.reckon.optimizer.history;

import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlExplainLevel;
import org.apache.calcite.util.Pair;
import org.jspecify.annotations.Nullable;

/** Signs what an operator says of itself in Calcite's own EXPLAIN, its inputs aside. */
final class OperatorTerms implements RelWriter {
    private static final ExpressionSignatures BY_POSITION =
            new ExpressionSignatures(field -> Signature.of("$" + field));

    private Signature terms = Signature.NOTHING;

    private OperatorTerms() {}

    static Signature sign(RelNode rel) {
        OperatorTerms writer = new OperatorTerms();
        rel.explain(writer);
        return writer.terms;
    }

    @Override
    public RelWriter item(String term, @Nullable Object value) {
        if (!(value instanceof RelNode)) {
            Signature signed = value instanceof RexNode expression
                    ? BY_POSITION.of(expression)
                    : Signature.of(String.valueOf(value));
            terms = terms.then(signed.as(term));
        }
        return this;
    }

    @Override
    public void explain(RelNode rel, List<Pair<String, @Nullable Object>> values) {
        values.forEach(value -> item(value.left, value.right));
    }

    @Override
    public SqlExplainLevel getDetailLevel() {
        return SqlExplainLevel.DIGEST_ATTRIBUTES;
    }

    @Override
    public RelWriter done(RelNode rel) {
        return this;
    }
}
