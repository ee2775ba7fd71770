package dev.autoload.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.progress.RunListener;
import dev.autoload.progress.RunListener.Step;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Semaphore;

/** Runs commands in a process of their own, parks each at its step, and then halts that process as kill -9 would. */
public final class Halts {
    private static final int HALTED = 137;
    private static final int NOT_REACHED = 4;

    public record Halt(Path root, Step step, List<String> command) {}

    private Halts() {}

    /** One process serves all, since starting Spark takes longer than all their work. */
    public static void run(Path folder, List<Halt> halts) throws IOException, InterruptedException {
        Path output = Files.createTempFile(folder, "halts", ".log");
        List<String> args = halts.stream()
                .map(halt -> halt.root() + "\n" + halt.step() + "\n" + String.join("\n", halt.command()))
                .toList();
        int exitCode = SeparateJava.exitCodeOf(SeparateJava.start(output, Halts.class, args));
        assertThat(exitCode)
                .as(Files.readString(output, StandardCharsets.ISO_8859_1))
                .isEqualTo(HALTED);
    }

    public static void main(String[] halts) {
        Semaphore turns = new Semaphore(2);
        for (String halt : halts) {
            turns.acquireUninterruptibly();
            new Thread(() -> runUntilParked(halt.lines().toList(), turns)).start();
        }
        turns.acquireUninterruptibly(2);
        Runtime.getRuntime().halt(HALTED);
    }

    private static void runUntilParked(List<String> words, Semaphore turns) {
        RunListener parker = new RunListener() {
            @Override
            public void reached(Step step) {
                if (step.name().equals(words.get(1))) {
                    turns.release();
                    new Semaphore(0).acquireUninterruptibly();
                }
            }
        };
        try {
            System.out.println(words + " ended before its step: "
                    + new DataDirectory(Path.of(words.get(0)))
                            .attempt(parker, words.subList(2, words.size()).toArray(String[]::new))
                            .all());
        } finally {
            Runtime.getRuntime().halt(NOT_REACHED);
        }
    }
}
