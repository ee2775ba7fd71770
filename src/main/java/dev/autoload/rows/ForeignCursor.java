package dev.autoload.rows;

import dev.autoload.format.parquet.TableFileReader;
import dev.autoload.type.DataType;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a file that another program has added to a table. It is slower than {@link PartCursor}, and copies nothing as bytes. */
final class ForeignCursor implements RowCursor {
    private final FileSource source;
    private final TableFileReader reader;
    private final int[] places;
    private final List<Integer> read;
    private final PackedRow constants;
    private final RowBuilder written = new RowBuilder();
    private final RowBuilder out = new RowBuilder();

    ForeignCursor(FileSource source) throws IOException {
        this.source = source;
        this.constants = source.constants();
        this.reader = new TableFileReader(source.file());
        this.places = source.placesIn(reader.schema());
        this.read = IntStream.of(places).filter(place -> place >= 0).boxed().toList();
    }

    @Override
    public @Nullable PackedRow next() throws IOException {
        List<@Nullable Object> values = reader.next(read);
        if (values == null) {
            return null;
        }
        Iterator<@Nullable Object> rest = values.iterator();
        for (int i = 0; i < places.length; i++) {
            if (places[i] < 0) {
                out.add(constants, i);
            } else {
                DataType type = reader.schema().fields().get(places[i]).type();
                source.casts()
                        .cast(
                                RowValues.add(written, type, rest.next()).build(),
                                0,
                                type,
                                source.schema().fields().get(i).type(),
                                out);
            }
        }
        return out.build();
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
