package dev.reckon.optimizer.physical;

import dev.reckon.optimizer.session.SessionProperty;
import java.util.List;

/** The session properties that steer physical choices. */
public final class PhysicalSettings {
    /** When a join merges sorted inputs. */
    public enum MergeJoin {
        /** When that costs least. */
        AUTO,
        /** Whenever the join equates columns, sorting its inputs if need be. */
        FORCE,
        /** Never. */
        NEVER,
    }

    /** When a join merges sorted inputs. */
    public static final SessionProperty<MergeJoin> MERGE_JOIN = SessionProperty.choice(
            "merge_join",
            MergeJoin.AUTO,
            "Whether joins merge sorted inputs, on an engine that can: by cost, always or never.");

    /** How many machines share a plan. */
    public static final SessionProperty<Long> WORKERS = SessionProperty.integer(
            "workers", 1, 1, 4096, "The number of workers to plan for, on an engine that runs exchanges.");

    /** The memory limit of one join. */
    public static final SessionProperty<Long> JOIN_MEMORY_MB = SessionProperty.integer(
            "join_memory_mb",
            1024,
            0,
            Long.MAX_VALUE,
            "The most that one worker should hold for a join; a way that needs more is taken only if none fits.");

    /** All of them. */
    public static final List<SessionProperty<?>> PROPERTIES = List.of(MERGE_JOIN, WORKERS, JOIN_MEMORY_MB);

    private PhysicalSettings() {}
}
