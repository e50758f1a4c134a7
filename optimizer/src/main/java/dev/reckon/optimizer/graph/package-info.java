/** A region of joins as a hypergraph of relations and conditions. */
@NullMarked
package dev.reckon.optimizer.graph;

import org.jspecify.annotations.NullMarked;
