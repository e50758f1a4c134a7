package dev.reckon.stats.linked.gather;

import dev.reckon.stats.vector.Batch;
import java.util.stream.LongStream;

/**
 * The rows of a stretch of a partition that a uniform draw takes first. Their numbers are known before anything is, so
 * they can be set aside while the stretch is read for another purpose.
 *
 * @param share each row's chance to be among them
 * @param rows how many the stretch has
 * @param numbers theirs within the partition
 */
public record Shortlist(double share, long rows, long[] numbers, Batch values) {
    /** The numbers, in order, in the stretch of so many rows from the first. */
    public static long[] numbersIn(String partition, long firstRow, long rows, double share) {
        long seed = Lots.seed(partition);
        return LongStream.range(firstRow, firstRow + rows)
                .filter(number -> Lots.uniform(Lots.row(seed, number)) < share)
                .toArray();
    }
}
