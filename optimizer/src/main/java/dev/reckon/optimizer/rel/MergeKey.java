package dev.reckon.optimizer.rel;

import org.apache.calcite.rel.RelFieldCollation;

/**
 * Two equated fields that a merge join steps through together.
 *
 * @param left the left input's field, with the order that both inputs have on this key
 * @param right the right input's field
 * @param nullsMatch whether NULL matches NULL; if not, either input may have its NULLs at either end
 */
public record MergeKey(RelFieldCollation left, int right, boolean nullsMatch) {}
