/** Files of named sections: versioned, checksummed, replaced atomically, private to their owner and read in place. */
@NullMarked
package dev.reckon.stats.store;

import org.jspecify.annotations.NullMarked;
