package dev.autoload.target.delta;

import com.fasterxml.jackson.databind.JsonNode;
import dev.autoload.io.FileInfo;
import dev.autoload.target.Filter;
import dev.autoload.target.OtherWrites;
import dev.autoload.type.Lineage;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Looks for the traces of other writers in a Delta table. It reads rows only from files that have no statistics. */
record OtherWriters(DeltaTable table) {
    private static final Pattern OWN_FILE = Pattern.compile("[bv]\\d+-.*");
    private static final Set<String> ONLY_REWRITES = Set.of("DELETE", "UPDATE", "RESTORE");

    OtherWrites besides(String writer) throws IOException {
        List<DataFile> files = table.log().files();
        long rows = table.rowCount(files);
        return new OtherWrites(
                rows - table.log().ownRows(writer).orElse(rows), hasRowsWithoutFile(files), hasAddedRows(files));
    }

    private boolean hasRowsWithoutFile(List<DataFile> files) throws IOException {
        if (table.log().schema().field(Lineage.FILE).isEmpty()) {
            return true;
        }
        Filter.IsNull hasNoFile = new Filter.IsNull(Lineage.FILE);
        List<DataFile> suspects =
                files.stream().filter(file -> file.mayHold(hasNoFile)).toList();
        return suspects.stream().anyMatch(file -> file.nullCount(Lineage.FILE).isPresent())
                || (!suspects.isEmpty() && table.engine().count(table.stored(suspects), hasNoFile) > 0);
    }

    private boolean hasAddedRows(List<DataFile> files) throws IOException {
        Set<String> foreign = files.stream()
                .map(DataFile::path)
                .filter(path -> !OWN_FILE.matcher(path).matches())
                .collect(Collectors.toSet());
        if (foreign.isEmpty()) {
            return false;
        }
        for (FileInfo entry : new LogFolder(table.folder()).entriesBefore(Long.MAX_VALUE)) {
            if (entry.name().endsWith(".json") && addsRowsIn(foreign, entry)) {
                return true;
            }
        }
        return false;
    }

    private static boolean addsRowsIn(Set<String> paths, FileInfo commit) throws IOException {
        boolean adds = false;
        for (String line : commit.location().readText().lines().toList()) {
            JsonNode action = DataFile.JSON.readTree(line);
            if (ONLY_REWRITES.contains(action.at("/commitInfo/operation").asText())) {
                return false;
            }
            adds |= paths.contains(action.at("/add/path").asText())
                    && action.at("/add/dataChange").asBoolean();
        }
        return adds;
    }
}
