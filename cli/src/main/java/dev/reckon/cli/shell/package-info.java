/** The interactive shell. */
@NullMarked
package dev.reckon.cli.shell;

import org.jspecify.annotations.NullMarked;
