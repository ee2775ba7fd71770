package dev.autoload.cli;

import java.util.Iterator;
import java.util.List;

/** Reads the command line that a scheduler gives all day, since starting picocli takes longer than an idle run. */
final class PlainArguments {
    private PlainArguments() {}

    /** Returns false and leaves the options untouched, unless the arguments are nothing but {@code --root DIR} and {@code --quiet}. */
    static boolean read(List<String> args, GlobalOptions options) {
        String root = null;
        boolean quiet = false;
        for (Iterator<String> rest = args.iterator(); rest.hasNext(); ) {
            String arg = rest.next();
            if (arg.equals("--root") && root == null && rest.hasNext()) {
                root = rest.next();
            } else if ((arg.equals("-q") || arg.equals("--quiet")) && !quiet) {
                quiet = true;
            } else {
                return false;
            }
        }
        // picocli takes neither an option nor a command for a folder.
        if (root != null
                && (root.startsWith("-")
                        || (!root.contains("/") && Commands.all().containsKey(root)))) {
            return false;
        }
        options.root = root;
        options.quiet = quiet;
        return true;
    }
}
