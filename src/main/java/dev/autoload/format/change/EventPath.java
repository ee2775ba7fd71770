package dev.autoload.format.change;

import dev.autoload.format.detect.Containers;
import dev.autoload.landing.FileName;
import java.io.Serializable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Describes what the path of a change file, under its domain's folder, says. */
record EventPath(String path) implements Serializable {
    private static final Pattern DMS_LOAD = Pattern.compile("LOAD(\\p{XDigit}{8,})");
    /** A file of transactions has no hyphen after its day. */
    private static final Pattern DMS_CHANGES = Pattern.compile("(?:CDC_TXN-(\\d{8})-?|(\\d{8})-)(\\d{6,}.*)");

    private static final Pattern PIECE = Pattern.compile("(\\d+)|.", Pattern.DOTALL);
    private static final Pattern DATE_OR_NUMBER = Pattern.compile("(?:\\d[\\d_.:TZ -]*)?");

    boolean isDmsLoad() {
        return DMS_LOAD.matcher(bareName()).matches();
    }

    boolean hasDmsName() {
        return isDmsLoad() || DMS_CHANGES.matcher(bareName()).matches();
    }

    boolean mixesDmsTables() {
        return bareName().startsWith("CDC_TXN");
    }

    boolean hasExtension(String extension) {
        return FileName.of(path).extension().equalsIgnoreCase(extension);
    }

    /** Sorts as people count. Every position ends with it, so its spelling never changes. */
    String orderKey() {
        return natural(FileName.of(path).folder() + bareName());
    }

    /** Sorts the full load, which counts in hex, before the changes, which go by time. Folders are ignored. */
    String dmsOrderKey() {
        Matcher load = DMS_LOAD.matcher(bareName());
        if (load.matches()) {
            return "0" + LogPosition.spelt(new BigInteger(load.group(1), 16));
        }
        Matcher changes = DMS_CHANGES.matcher(bareName());
        if (!changes.matches()) {
            return "1" + orderKey();
        }
        String day = Objects.requireNonNullElse(changes.group(1), changes.group(2));
        return "1" + natural(day + "-" + changes.group(3));
    }

    /** Names the table by the last two folders that are not dates or numbers, or else by the file's name. */
    Optional<SourceTable> table() {
        List<String> names = new ArrayList<>();
        for (String folder : FileName.of(path).folder().split("/", -1)) {
            String name = folder.substring(folder.indexOf('=') + 1);
            // The members of an archive have its name in their path.
            if (!DATE_OR_NUMBER.matcher(name).matches() && !Containers.isContainer(name)) {
                names.add(name);
            }
        }
        if (!names.isEmpty()) {
            String schema = names.size() > 1 ? names.get(names.size() - 2) : null;
            return Optional.of(new SourceTable(null, schema, names.get(names.size() - 1)));
        }
        String stem = FileName.of(path).stem();
        return hasDmsName() || stem.isEmpty() ? Optional.empty() : Optional.of(new SourceTable(null, null, stem));
    }

    private String bareName() {
        FileName name = FileName.of(path);
        return name.stem() + name.suffix();
    }

    // Each escape starts with a character that sorts where the escaped ones do.
    private static String natural(String name) {
        StringBuilder key = new StringBuilder();
        for (Matcher piece = PIECE.matcher(name); piece.find(); ) {
            int first = piece.group().codePointAt(0);
            if (piece.group(1) != null) {
                key.append('0').append(LogPosition.spelt(new BigInteger(piece.group())));
            } else if (first <= '!') {
                key.append('!').append(HexFormat.of().toHexDigits((byte) first));
            } else if (first >= '~') {
                key.append('~').append(HexFormat.of().toHexDigits(first), 2, 8);
            } else {
                key.append((char) first);
            }
        }
        return key.toString();
    }
}
