package dev.autoload.infer;

import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells which of a file's columns, or of an object's members, are which of the table's. Those of its folders count too. */
final class ColumnMatch {
    private final List<FileColumn> sources;
    private final List<TableColumn> targets;
    private final KeySpellings spellings;
    private final ColumnPairing pairing;
    private final Map<Integer, FolderColumn> folders = new HashMap<>();
    private final Map<Integer, FileColumn> onlyInFolders = new HashMap<>();
    private final List<FileColumn> unknownFolders = new ArrayList<>();

    /** Throws {@code FILE_AMBIGUOUS_COLUMN}. Only the root of a file can go by position. */
    ColumnMatch(List<TableColumn> targets, ColumnEvidence parent, FileEvidence file, ValueRules rules) {
        boolean byPosition = parent == file.root() && file.goesByPosition();
        this.targets = targets;
        this.spellings = KeySpellings.of(parent, targets, file);
        this.sources = FileColumn.allOf(spellings.members(), file.isXml(), byPosition);
        this.pairing = new ColumnPairing(sources, targets);
        List<FolderColumn> ofPath = parent == file.root() && parent.hasColumns() ? file.folders() : List.of();
        if (byPosition) {
            pairing.pairByPosition(ofPath);
        } else {
            pairing.pairByName(file, rules);
        }
        ofPath.forEach(folder -> place(folder, rules));
    }

    /** The file's own column of that name comes first, and the folder then only serves the records that lack it. */
    private void place(FolderColumn folder, ValueRules rules) {
        int position = sources.size() + unknownFolders.size() + 1;
        FileColumn source = new FileColumn(folder.name(), position, folder.name(), folder.shown(rules), folder);
        Optional<Integer> target = firstTarget(column -> folder.isNamed(column.name()))
                .or(() -> firstTarget(column -> column.answersTo(folder.name())));
        if (target.isPresent()) {
            folders.put(target.get(), folder);
            if (pairing.sourceOf(target.get()) == null) {
                onlyInFolders.putIfAbsent(target.get(), source);
            }
        } else if (sources.stream().noneMatch(own -> folder.isNamed(own.specName()))) {
            unknownFolders.add(source);
        }
    }

    private Optional<Integer> firstTarget(Predicate<TableColumn> test) {
        return targets.stream().filter(test).findFirst().map(targets::indexOf);
    }

    List<TableColumn> targets() {
        return targets;
    }

    @Nullable
    FileColumn sourceOf(int target) {
        FileColumn own = pairing.sourceOf(target);
        return own != null ? own : onlyInFolders.get(target);
    }

    /** Returns how many of the file's own columns the table has. */
    int sharedCount() {
        return pairing.pairCount();
    }

    /** Returns the other spellings of the key under which the file has this column. */
    List<String> otherKeysOf(int target) {
        FileColumn source = sourceOf(target);
        return source == null ? List.of() : spellings.otherKeys().getOrDefault(source.key(), List.of());
    }

    @Nullable
    FolderColumn folderOf(int target) {
        return folders.get(target);
    }

    List<FileColumn> unknown() {
        return Stream.concat(unknownInFile().stream(), unknownFolders.stream()).toList();
    }

    List<FileColumn> unknownInFile() {
        return pairing.unpaired();
    }

    List<FileColumn> unknownInFolders() {
        return unknownFolders;
    }

    void refuseWrongTable() {
        int shared = sharedCount();
        if (shared * 2 < sources.size() && shared * 2L < targets.size() - onlyInFolders.size()) {
            throw ErrorCode.FILE_WRONG_TABLE.exception(
                    "The file looks like another table's: of its " + Words.count(sources.size(), "column") + ", "
                            + shared + (shared == 1 ? " is" : " are") + " among this table's " + targets.size()
                            + ". Rename the file, or if its columns were renamed, give the spec's attributes `aliases`.");
        }
    }
}
