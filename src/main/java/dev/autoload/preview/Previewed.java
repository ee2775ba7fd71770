package dev.autoload.preview;

import dev.autoload.convert.Preview;
import dev.autoload.convert.reject.FileRejects;
import dev.autoload.convert.reject.Reject;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.progress.Failures;
import dev.autoload.spec.LayoutFacts;
import dev.autoload.spec.project.TableDocument;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One file, member, sheet or source table's events, as {@code preview} found it.
 *
 * @param table the one that a run would load it into; null for a file outside incoming
 * @param preview null when it could not be opened, or holds nothing to read
 * @param routing what a run would make of its name
 * @param failure why a run would not load it; it may have columns and rows all the same
 */
public record Previewed(
        Name name,
        @Nullable TableDocument table,
        @Nullable Preview preview,
        List<Notice> routing,
        @Nullable Problem failure) {
    /** The file is as the command line gave it. */
    public record Name(
            String file,
            @Nullable String member,
            @Nullable String sheet,
            @Nullable String sourceTable) {
        public Name(String file, @Nullable String member, @Nullable String sheet) {
            this(file, member, sheet, null);
        }

        @Override
        public String toString() {
            return file
                    + (member == null ? "" : " > " + member)
                    + (sheet == null ? "" : " > sheet " + sheet)
                    + (sourceTable == null ? "" : " > events of " + sourceTable);
        }
    }

    /** How many rows to show, and in which form. */
    public record Extent(long rows, Preview.Values values) {
        public static final long ALL = Long.MAX_VALUE;

        public boolean isAll() {
            return rows == ALL;
        }
    }

    public interface Printer {
        /** Returns whether the file could be read. */
        boolean print(Previewed file) throws IOException;
    }

    static Previewed of(Name name, @Nullable TableDocument table, @Nullable Preview preview, List<Notice> routing) {
        Problem failure = preview == null ? null : preview.result().failure();
        return new Previewed(name, table, preview, routing, failure);
    }

    static Previewed failed(Name name, Problem failure) {
        return new Previewed(name, null, null, List.of(), failure);
    }

    static Problem problemOf(Exception failure) {
        return Failures.foreseen(failure)
                .orElseGet(() -> ErrorCode.INTERNAL.problem("A fault in Autoload: " + failure + ". Please report it."));
    }

    public LayoutFacts facts() {
        return preview == null ? LayoutFacts.NONE : preview.facts();
    }

    public List<Preview.Column> columns() {
        return preview == null ? List.of() : preview.columns();
    }

    public List<Notice> notices() {
        return preview == null
                ? routing
                : Stream.concat(routing.stream(), preview.result().notices().stream())
                        .toList();
    }

    /** Returns why the file could not be read again, if it could not. */
    public Optional<Problem> visitRows(Extent extent, IOConsumer<List<@Nullable Object>> visitor) {
        try {
            if (preview != null && extent.rows() > 0 && preview.result().accepted() > 0) {
                preview.readRows(extent.rows(), extent.values(), visitor, reject -> {});
            }
            return Optional.empty();
        } catch (IOException | RuntimeException failure) {
            return Optional.of(problemOf(failure));
        }
    }

    /** Visiting more than {@link FileRejects#KEPT_WITHOUT_FOLDER} rejects takes another pass over the file. */
    public Optional<Problem> visitRejects(Extent extent, int unlessAll, IOConsumer<Reject> visitor) {
        if (preview == null) {
            return Optional.empty();
        }
        try {
            if (extent.isAll() && preview.result().rejected() > FileRejects.KEPT_WITHOUT_FOLDER) {
                preview.readRows(Extent.ALL, extent.values(), row -> {}, visitor);
            } else {
                for (Reject reject : preview.result().rejects().first(extent.isAll() ? Integer.MAX_VALUE : unlessAll)) {
                    visitor.accept(reject);
                }
            }
            return Optional.empty();
        } catch (IOException | RuntimeException failure) {
            return Optional.of(problemOf(failure));
        }
    }
}
