package dev.autoload.problem;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.Locale;
import java.util.Objects;

public final class Words {
    private Words() {}

    /** Returns a text such as {@code 1 row} or {@code 1,200 rows}. */
    public static String count(long count, String noun) {
        String plural = noun.endsWith("ch") ? noun + "es" : noun + "s";
        return String.format(Locale.ROOT, "%,d %s", count, count == 1 ? noun : plural);
    }

    /** The JDK's file exceptions often hold only a path, and say the rest with their class. */
    public static String reason(IOException failure) {
        String message =
                Objects.toString(failure.getMessage(), failure.getClass().getSimpleName());
        if (failure instanceof AccessDeniedException) {
            return message + ": permission denied";
        }
        if (failure instanceof NoSuchFileException) {
            return message + ": no such file";
        }
        return failure instanceof FileAlreadyExistsException ? message + ": already exists" : message;
    }

    /** Returns the text on one line, with a full stop at its end. */
    public static String sentence(String text) {
        return text.strip().replaceAll("\\s*\\R\\s*", " ").replaceFirst("\\.?$", ".");
    }

    /** Returns the text as one word of a shell command that the user may paste. */
    public static String shellWord(String text) {
        return text.matches("[\\p{L}\\p{N}_./][\\p{L}\\p{N}_./:+=@-]*") ? text : "'" + text.replace("'", "'\\''") + "'";
    }
}
