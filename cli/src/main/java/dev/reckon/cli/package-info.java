/** The command line: arguments, commands and the shell. */
@NullMarked
package dev.reckon.cli;

import org.jspecify.annotations.NullMarked;
