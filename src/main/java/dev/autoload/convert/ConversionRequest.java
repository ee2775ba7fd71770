package dev.autoload.convert;

import dev.autoload.infer.StoredValues;
import dev.autoload.io.Location;
import dev.autoload.spec.WriteStrategy;
import dev.autoload.spec.project.TableDocument;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Represents a batch to convert.
 *
 * @param files in load order
 * @param workFolder where parts and rejects go; null to check and count only, writing nothing
 * @param mayEvolve when false an existing spec stays as it is, and {@code EVOLVE} acts as {@code IGNORE}
 * @param newWriteStrategy for a spec that has to be inferred
 */
public record ConversionRequest(
        TableDocument document,
        List<BatchFile> files,
        long batchId,
        @Nullable Location workFolder,
        PartShape shape,
        boolean mayEvolve,
        WriteStrategy.Type newWriteStrategy,
        StoredValues stored,
        TargetLimits limits) {
    public ConversionRequest {
        files = List.copyOf(files);
    }

    ConversionRequest with(List<BatchFile> others) {
        return new ConversionRequest(
                document, others, batchId, workFolder, shape, mayEvolve, newWriteStrategy, stored, limits);
    }
}
