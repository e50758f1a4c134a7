/** What an engine can run, what that costs, and how it orders values. */
@NullMarked
package dev.reckon.optimizer.target;

import org.jspecify.annotations.NullMarked;
