package dev.reckon.stats;

import java.lang.foreign.MemorySegment;
import java.util.function.Function;

/**
 * A kind of data kept beside a table's statistics. Make each a constant: a provider decodes it once and keeps the
 * result, which must be safe to share among threads.
 *
 * @param name the section of the table's store that holds it
 * @param decoder reads the section, and may keep it: the bytes stay valid
 */
public record Attachment<T>(String name, Function<MemorySegment, T> decoder) {}
