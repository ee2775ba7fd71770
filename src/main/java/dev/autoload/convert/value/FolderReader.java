package dev.autoload.convert.value;

import dev.autoload.format.RawRecord;
import dev.autoload.infer.BlockScans;
import dev.autoload.infer.RecordScans;
import dev.autoload.parquet.OutputCell;
import dev.autoload.spec.FileFormat;
import dev.autoload.type.ValueKind;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Function;

/** Gives the records that lack a column the value of their file's folder, checked and masked like any other. */
final class FolderReader implements ValueReader {
    private final RawRecord folder = new RawRecord();
    private final int valueNode;
    private final ValueReader ofFolder;
    private final ValueReader ofFile;

    FolderReader(String value, Context context, Function<Context, ValueReader> readers) {
        byte[] text = value.getBytes(StandardCharsets.UTF_8);
        folder.useBytes(text);
        this.valueNode = folder.addScalar(
                RawRecord.ROOT, "", text.length == 0 ? ValueKind.NULL : ValueKind.TEXT, 0, text.length);
        RecordScans scans = new RecordScans();
        scans.start(folder);
        this.ofFolder = readers.apply(new Context(context.rules(), scans, FileFormat.DSV, null, List.of()));
        this.ofFile = readers.apply(context);
    }

    @Override
    public boolean read(RawRecord record, int node, OutputCell cell) throws Refusal {
        return node == RawRecord.NONE ? ofFolder.read(folder, valueNode, cell) : ofFile.read(record, node, cell);
    }

    @Override
    public int readRun(BlockScans block, int column, int fromRow, boolean mayBeNull, OutputCell cell) {
        return ofFile.readRun(block, column, fromRow, mayBeNull, cell);
    }
}
