/** What a planner may know about a table, with facts and estimates as separate types, and where it asks for them. */
@NullMarked
package dev.reckon.stats;

import org.jspecify.annotations.NullMarked;
