/** How far the row estimates of filters and of whole plans are from the truth. */
@NullMarked
package dev.reckon.benchmarks.qerror;

import org.jspecify.annotations.NullMarked;
