package dev.reckon.stats.linked.gather;

import dev.reckon.stats.linked.domain.KeyColumns;
import java.io.Serializable;
import java.util.List;

/**
 * How a table's rows are drawn. It stays fixed while the sample is refreshed.
 *
 * @param columns those that the sample holds
 * @param rows what the table had when this was chosen
 * @param uniformIntensity the chance of each row in the uniform draw, at a threshold of 1
 */
record TableDesign(List<String> columns, double rows, double uniformIntensity, List<LinkDraw> links)
        implements Serializable {
    List<KeyColumns> keys() {
        return links.stream().map(LinkDraw::key).toList();
    }
}
