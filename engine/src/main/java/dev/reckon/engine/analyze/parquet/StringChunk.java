package dev.reckon.engine.analyze.parquet;

import org.apache.parquet.format.CompressionCodec;

/**
 * The pages of a flat string column in one row group.
 *
 * @param offset where in the file the first page starts
 * @param bytes their size when decompressed
 * @param nullable whether the pages have definition levels
 */
public record StringChunk(long offset, long rows, long bytes, boolean nullable, CompressionCodec codec) {}
