package dev.autoload.target;

import dev.autoload.io.Location;
import dev.autoload.spec.TableId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One commit: bring the table to its definition, take out some rows, then add or merge others.
 *
 * @param writer with {@code number}, the marker that is committed along; a writer's numbers only rise
 * @param incoming without a merge, they are partitioned as the table is and may lack some of its columns; with one,
 *     they are not partitioned and have the columns that give the rows' order, if that counts
 * @param presql run before the rows change, in the same transaction where the target has any
 * @param postsql for a sink that {@link Target#commitsPostsql}
 * @param workFolder for the sink's own files; the caller removes it
 */
public record TableChange(
        TableId table,
        String writer,
        long number,
        TableDefinition definition,
        Removal removal,
        ParquetFiles incoming,
        @Nullable Merge merge,
        List<String> presql,
        List<String> postsql,
        Location workFolder) {}
