package dev.autoload.target;

import java.io.IOException;
import java.util.List;

/** A target that runs a user's statements outside a commit. Any other runs a change's postsql itself, or refuses it. */
public interface StatementRunner {
    /** Runs statements in the target's own SQL. */
    void execute(List<String> statements) throws IOException;

    /** Tells whether a commit runs the change's postsql in its transaction. If not, the caller executes it afterwards. */
    boolean commitsPostsql();
}
