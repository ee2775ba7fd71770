package dev.autoload.format.json;

import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;

/** Describes what can be wrong with a JSON record. */
enum JsonFlaw {
    CUT_OFF("the text ends too soon"),
    VALUE_EXPECTED("a value is expected"),
    NAME_EXPECTED("a name in double quotes is expected"),
    COLON_EXPECTED("a colon is expected"),
    COMMA_EXPECTED("a comma or a closing bracket is expected"),
    BAD_NUMBER("a number is malformed"),
    BAD_ESCAPE("a backslash starts no valid escape"),
    UNCLOSED_STRING("a string is not closed on its line"),
    CONTROL_CHARACTER("a control character in a string is not escaped"),
    TRAILING_TEXT("other text follows the end of the value"),
    TOO_DEEP("the nesting is too deep"),
    TOO_MANY_VALUES("it has too many values"),
    NOT_AN_OBJECT("it is not an object in { }"),
    FRAGMENT("it is a part of another record, whose start is missing"),
    REPEATED_KEY("an object has the same key twice"),
    LONE_SURROGATE("a \\u escape is half of a character"),
    UNDECODABLE("it holds bytes that are not text in the file's encoding, which `encoding` sets");

    private final String words;

    JsonFlaw(String words) {
        this.words = words;
    }

    String words() {
        return words;
    }

    /** The position counts the record's characters from 1. */
    Problem at(long position) {
        return new Problem(
                this == UNDECODABLE ? ErrorCode.ROW_BAD_ENCODING : ErrorCode.ROW_MALFORMED,
                "The JSON record cannot be read: " + words + " (at its character " + position + ").");
    }
}
