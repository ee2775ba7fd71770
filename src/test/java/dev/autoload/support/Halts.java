package dev.autoload.support;

import dev.autoload.progress.RunListener;
import dev.autoload.progress.RunListener.Step;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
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
        List<String> arguments = new ArrayList<>(List.of(Halts.class.getName()));
        halts.forEach(
                halt -> arguments.add(halt.root() + "\n" + halt.step() + "\n" + String.join("\n", halt.command())));
        ChildProcess.java(folder.resolve("halts"), arguments).end(HALTED);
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
