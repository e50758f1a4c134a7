package dev.reckon.optimizer.physical;

/**
 * An operator's input, as far as its cost is concerned.
 *
 * @param rows the estimated number of rows
 * @param width the estimated bytes a row
 * @param properties how the rows arrive
 */
public record Side(double rows, double width, PhysicalProperties properties) {
    double bytes() {
        return rows * width;
    }
}
