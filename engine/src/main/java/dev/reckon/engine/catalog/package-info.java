/** What tables there are: their columns, declared keys and files. */
@NullMarked
package dev.reckon.engine.catalog;

import org.jspecify.annotations.NullMarked;
