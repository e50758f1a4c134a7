package dev.reckon.stats.linked.domain;

/** Two keys that join, of which the second is the more likely to be unique. */
record Reference(KeyColumns from, KeyColumns to) {}
