package dev.autoload.parquet;

import org.apache.parquet.format.PageHeader;

/**
 * A page of another program's Parquet file.
 *
 * @param contentOffset where its compressed content starts in that file
 */
public record StoredPage(PageHeader header, long contentOffset) {}
