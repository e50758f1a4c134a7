package dev.reckon.stats.summary;

import dev.reckon.stats.value.ValueType;
import java.io.Serializable;

/** A column that is summarized. */
public record Field(String name, ValueType type) implements Serializable {}
