/** What Reckon asks of an engine that runs its plans. Each engine has a package below this one. */
@NullMarked
package dev.reckon.engine.backend;

import org.jspecify.annotations.NullMarked;
