package dev.reckon.optimizer.explain;

/** How a plan is written out. */
public enum ExplainFormat {
    /** An indented tree for people. */
    TEXT,
    /** One line for programs. */
    JSON,
    /** One self-contained page. */
    HTML,
}
