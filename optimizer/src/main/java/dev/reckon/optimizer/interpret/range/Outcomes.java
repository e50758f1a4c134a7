package dev.reckon.optimizer.interpret.range;

import dev.reckon.stats.value.Value;

/** Which of its three results a condition may have. */
record Outcomes(boolean mayBeTrue, boolean mayBeFalse, boolean mayBeNull) {
    static final Outcomes ANY = new Outcomes(true, true, true);

    private static final ValueSet EITHER = ValueSet.between(Value.of(0L), Value.of(1L));

    static Outcomes of(ValueSet flags) {
        return new Outcomes(flags.intersects(ValueSet.TRUE), flags.intersects(ValueSet.FALSE), flags.hasNull());
    }

    ValueSet values() {
        ValueSet ifTrue = mayBeFalse ? EITHER : ValueSet.TRUE;
        ValueSet otherwise = mayBeFalse ? ValueSet.FALSE : ValueSet.NONE;
        return (mayBeTrue ? ifTrue : otherwise).withNull(mayBeNull);
    }

    Outcomes not() {
        return new Outcomes(/* mayBeTrue= */ mayBeFalse, /* mayBeFalse= */ mayBeTrue, mayBeNull);
    }

    /** This condition {@code IS TRUE}. */
    Outcomes isTrue() {
        return new Outcomes(mayBeTrue, mayBeFalse || mayBeNull, false);
    }

    Outcomes and(Outcomes other) {
        return new Outcomes(
                mayBeTrue && other.mayBeTrue,
                mayBeFalse || other.mayBeFalse,
                (mayBeNull && (other.mayBeTrue || other.mayBeNull)) || (mayBeTrue && other.mayBeNull));
    }

    Outcomes or(Outcomes other) {
        return not().and(other.not()).not();
    }
}
