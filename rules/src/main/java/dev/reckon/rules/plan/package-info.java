/** What rules are made of: their base classes, and ways to walk and build plans. */
@NullMarked
package dev.reckon.rules.plan;

import org.jspecify.annotations.NullMarked;
