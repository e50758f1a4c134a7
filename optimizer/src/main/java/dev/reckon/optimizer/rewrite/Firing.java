package dev.reckon.optimizer.rewrite;

import java.time.Duration;
import org.apache.calcite.rel.RelNode;

/** One rewrite by one rule. It shares its nodes with the plan, so it costs little to keep. */
public final class Firing {
    private final String phase;
    private final String rule;
    private final long nanos;
    private final Place place;
    private final RelNode before;
    private final RelNode after;

    Firing(String phase, String rule, long nanos, Place place, RelNode before, RelNode after) {
        this.phase = phase;
        this.rule = rule;
        this.nanos = nanos;
        this.place = place;
        this.before = before;
        this.after = after;
    }

    /** The name of the phase. */
    public String phase() {
        return phase;
    }

    /** The name of the rule. */
    public String rule() {
        return rule;
    }

    /** How long the rule took. */
    public Duration time() {
        return Duration.ofNanos(nanos);
    }

    /** The whole plan before the firing, put together on each call. */
    public RelNode before() {
        return place.planWith(before);
    }

    /** The whole plan after the firing, put together on each call. */
    public RelNode after() {
        return place.planWith(after);
    }

    @Override
    public String toString() {
        return phase + ": " + rule;
    }
}
