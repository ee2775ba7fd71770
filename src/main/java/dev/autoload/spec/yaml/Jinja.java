package dev.autoload.spec.yaml;

import com.hubspot.jinjava.Jinjava;
import com.hubspot.jinjava.JinjavaConfig;
import com.hubspot.jinjava.interpret.Context;
import com.hubspot.jinjava.interpret.JinjavaInterpreter;
import com.hubspot.jinjava.interpret.RenderResult;
import com.hubspot.jinjava.interpret.TemplateError;
import com.hubspot.jinjava.lib.filter.Filter;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Renders Jinja with no access to files and bounded work. It is slow to load, so plain variables never come here. */
public final class Jinja {
    /** Hands an expression's value to the function that {@link #render(String, Map, UnaryOperator)} was given. */
    static final String CAPTURE_FILTER = "autoload_capture";

    private static final int MAX_OUTPUT_CHARACTERS = 16 << 20;
    private static final int MAX_ITEMS = 10_000;

    private static final String FAILURE = "The template cannot be rendered: ";
    private static final Pattern TAG = Pattern.compile("(?s)\\{\\{.*?}}|\\{%.*?%}");
    /** The other alternatives step over texts and the "or" operator. */
    private static final Pattern FILTER = Pattern.compile("'[^']*'|\"[^\"]*\"|\\|\\||\\|\\s*(\\w+)");

    private Jinja() {}

    /** Throws a {@link Mistake} with the template's line. */
    public static String render(String template, Map<String, String> variables) {
        return render(template, variables, UnaryOperator.identity());
    }

    static String render(String template, Map<String, String> variables, UnaryOperator<String> capture) {
        Jinjava jinjava = new Jinjava(JinjavaConfig.newBuilder()
                .withLocale(Locale.ROOT)
                .withTimeZone(ZoneOffset.UTC)
                .withNestedInterpretationEnabled(false)
                .withMaxOutputSize(MAX_OUTPUT_CHARACTERS)
                .withMaxStringLength(MAX_OUTPUT_CHARACTERS)
                .withMaxListSize(MAX_ITEMS)
                .withMaxMapSize(MAX_ITEMS)
                .withRangeLimit(MAX_ITEMS)
                .build());
        jinjava.setResourceLocator((name, encoding, interpreter) -> {
            throw new IOException("templates cannot read other files");
        });
        jinjava.registerFilter(new Capture(capture));
        refuseUnknownFilters(template, jinjava.getGlobalContext());
        RenderResult result = jinjava.renderForResult(template, variables);
        for (TemplateError error : result.getErrors()) {
            if (error.getSeverity() == TemplateError.ErrorType.FATAL
                    || error.getReason() == TemplateError.ErrorReason.SYNTAX_ERROR) {
                String message = Objects.toString(error.getMessage(), "");
                String reason = message.lines().findFirst().orElse("").replace("|" + CAPTURE_FILTER, "");
                throw new Mistake(error.getLineno(), FAILURE + reason.replaceFirst("\\.?$", "."));
            }
        }
        return result.getOutput();
    }

    /** Jinjava gives nothing for a filter that it lacks, and no error. */
    private static void refuseUnknownFilters(String template, Context context) {
        for (Matcher tag = TAG.matcher(template); tag.find(); ) {
            for (Matcher filter = FILTER.matcher(tag.group()); filter.find(); ) {
                String name = filter.group(1);
                if (name != null && context.getFilter(name) == null) {
                    long line = template.substring(0, tag.start() + 1).lines().count();
                    throw new Mistake((int) line, FAILURE + "there is no filter '" + name + "'.");
                }
            }
        }
    }

    private record Capture(UnaryOperator<String> capture) implements Filter {
        @Override
        public String getName() {
            return CAPTURE_FILTER;
        }

        @Override
        public Object filter(@Nullable Object value, JinjavaInterpreter interpreter, String... arguments) {
            return capture.apply(Objects.toString(value, ""));
        }
    }
}
