package dev.reckon.stats.summary;

import dev.reckon.stats.value.ValueType;

/** A column that is summarized. */
public record Field(String name, ValueType type) {}
