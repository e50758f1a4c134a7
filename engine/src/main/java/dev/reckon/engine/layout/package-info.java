/** Tables that are partitioned, bucketed and sorted: writing them, and verifying that their files are as declared. */
@NullMarked
package dev.reckon.engine.layout;

import org.jspecify.annotations.NullMarked;
