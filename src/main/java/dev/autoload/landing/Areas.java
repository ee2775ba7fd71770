package dev.autoload.landing;

import dev.autoload.io.FileInfo;
import dev.autoload.io.Location;
import dev.autoload.io.Requests;
import dev.autoload.spec.Application;
import dev.autoload.spec.Application.Area;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.util.ArrayList;
import java.util.List;

/** The folders that files pass through after incoming. */
public record Areas(Application application) {
    static final String REASON_EXTENSION = ".why.txt";

    /** Of the 255 bytes that a name may have, this leaves room for the reason's extension. */
    private static final int LONGEST_NAME_BYTES = 245;

    public Location in(Area area, String domain, String path) {
        return application.area(area).resolve(domain.isEmpty() ? path : domain + "/" + path);
    }

    public Requests requests() {
        List<Location> places = new ArrayList<>(application.areas().values());
        places.addAll(application.incomingFolders());
        return Requests.to(places);
    }

    /** Returns the text file beside an unresolved file, which says why it is there. */
    public Location reasonFor(String domain, String unresolvedPath) {
        return in(Area.UNRESOLVED, domain, unresolvedPath + REASON_EXTENSION);
    }

    /** Returns the area's files, without hidden ones, those that go with a manifest, and the reasons in unresolved. */
    public List<Landed> list(Area area) throws IOException {
        List<Landed> files = new ArrayList<>();
        Location folder = application.area(area);
        List<FileInfo> listed = folder.walk();
        if (area == Area.STAGE && folder.localPath().isEmpty()) {
            // A store lists the time of the move. The time of landing, which orders the files, has to be asked for.
            listed = requests().map(listed, file -> file.location().stat().orElse(file));
        }
        for (FileInfo file : listed) {
            boolean isReason = area == Area.UNRESOLVED && file.name().endsWith(REASON_EXTENSION);
            if (file.kind() == FileInfo.Kind.FILE && !file.name().startsWith(".") && !isReason) {
                String path = file.location().relativeTo(folder).orElseThrow();
                int slash = path.indexOf('/');
                if (!DeliveryFolder.isCompanion(path)) {
                    files.add(new Landed(path.substring(0, Math.max(slash, 0)), path.substring(slash + 1), file));
                }
            }
        }
        return files;
    }

    /** Returns the wanted path if nothing has it in the area, else one with a number from the given one on. */
    public String freePath(Area area, String domain, String wanted, long number) throws IOException {
        FileName name = FileName.of(wanted);
        String path = fitted(name);
        for (long next = number; in(area, domain, path).stat().isPresent(); next++) {
            path = fitted(name.numbered(next));
        }
        return path;
    }

    private static String fitted(FileName name) {
        String whole = name.stem() + name.suffix();
        String tail = name.copyMark() + name.extension() + name.compression();
        while (!whole.isEmpty() && (whole + tail).getBytes(StandardCharsets.UTF_8).length > LONGEST_NAME_BYTES) {
            whole = whole.substring(0, whole.offsetByCodePoints(whole.length(), -1));
        }
        return name.folder() + whole + tail;
    }

    /** Removes the folders that a file which has left was alone in, up to its domain's. */
    public void dropEmptyFolders(Area area, String domain, String path) throws IOException {
        for (int slash = path.lastIndexOf('/'); slash > 0; slash = path.lastIndexOf('/', slash - 1)) {
            try {
                in(area, domain, path.substring(0, slash)).delete();
            } catch (FileSystemException stillInUse) {
                return;
            }
        }
    }
}
