package dev.autoload.convert.value;

import com.hubspot.jinjava.interpret.Context;
import dev.autoload.format.FieldBlock;
import dev.autoload.format.RawRecord;
import dev.autoload.infer.Attributes;
import dev.autoload.infer.Binding;
import dev.autoload.infer.BlockScans;
import dev.autoload.infer.ColumnEvidence;
import dev.autoload.infer.NullTexts;
import dev.autoload.infer.ValueRules;
import dev.autoload.parquet.OutputCell;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.Attribute;
import dev.autoload.spec.FileFormat;
import dev.autoload.spec.Privacy;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Decimal;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.NamedType;
import dev.autoload.type.NumberText;
import dev.autoload.type.Quantity;
import dev.autoload.type.ScannedValue;
import dev.autoload.type.TextMarkers;
import dev.autoload.type.Trait;
import dev.autoload.type.ValueKind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads one scalar: trim, nulls, default, the type's checks, then privacy. */
final class ScalarReader implements ValueReader {
    private final String path;
    private final Context context;
    private final boolean isText;
    private final boolean isFixedWidth;
    private final boolean trimsLeft;
    private final boolean trimsRight;
    private final NullTexts nulls;
    private final ScalarParser parser;
    private final byte @Nullable [] defaultValue;
    private final ScalarParser defaultParser;
    private final Masking.@Nullable Mask mask;
    private final ScalarParser maskedParser;
    private final ScannedValue own = new ScannedValue();
    private final char mark;
    private final DataType primitive;
    private final PlainWriter plain;
    private final @Nullable String unit;

    ScalarReader(Binding binding, String path, DataType stored, Privacy privacy, Context context) {
        Attribute attribute = binding.attribute();
        ValueRules rules = context.rules();
        this.path = path;
        this.context = context;
        this.primitive = Objects.requireNonNull(attribute.type()).primitive();
        this.isText = primitive == Scalar.STRING || primitive == Scalar.BINARY;
        this.isFixedWidth = attribute.position() != null;
        this.trimsLeft = attribute.trim() == Attribute.Trim.LEFT || attribute.trim() == Attribute.Trim.BOTH;
        this.trimsRight = attribute.trim() == Attribute.Trim.RIGHT || attribute.trim() == Attribute.Trim.BOTH;
        this.nulls = new NullTexts(rules, attribute.nullValues());
        this.mark = binding.mark();
        this.parser = primitive == Scalar.BINARY && context.json()
                ? ScalarParser.base64()
                : ScalarParser.of(binding, mark, stored, rules);
        String stated = attribute.defaultValue();
        this.defaultValue = stated == null ? null : stated.getBytes(StandardCharsets.UTF_8);
        // A default is spelt as the spec says, whatever the file does.
        char statedMark = stated == null ? mark : Attributes.decimalMark(attribute);
        char defaultMark = statedMark == ScannedValue.UNKNOWN_MARK ? '.' : statedMark;
        this.defaultParser = stated == null ? parser : ScalarParser.of(binding, defaultMark, stored, rules);
        this.mask = Masking.of(privacy);
        this.maskedParser = mask == null ? parser : ScalarParser.unmatched(binding, mark, stored, rules);
        this.unit = attribute.unit();
        this.plain = new PlainWriter(binding, stored, mask != null || unit != null, nulls, context);
    }

    @Override
    public boolean read(RawRecord record, int node, OutputCell cell) throws Refusal {
        ValueKind kind = node == RawRecord.NONE ? ValueKind.NULL : record.kind(node);
        if (kind == ValueKind.NULL) {
            return readDefault(cell);
        }
        if (ValueReader.isContainer(kind)) {
            return readContainer(record, node, cell);
        }
        byte[] bytes = record.bytes();
        int start = trimsLeft ? NullTexts.afterSpaces(bytes, record.start(node), record.end(node)) : record.start(node);
        int end = trimsRight ? NullTexts.beforeSpaces(bytes, start, record.end(node)) : record.end(node);
        if (isText && context.format() == FileFormat.DSV && TextMarkers.isWrappedText(bytes, start, end)) {
            start += TextMarkers.WRAPPER_START_LENGTH;
            end--;
        }
        if (nulls.match(bytes, start, end)) {
            return readDefault(cell);
        }
        return plain.write(node, kind, bytes, start, end, cell) || parse(record, node, start, end, cell);
    }

    @Override
    public int readRun(BlockScans scanned, int column, int fromRow, boolean mayBeNull, OutputCell cell) {
        FieldBlock block = scanned.block();
        boolean bareIsNull = mayBeNull && defaultValue == null && (!isText || isEmptyNull(ValueKind.TEXT, true));
        int row = fromRow;
        while (row < block.rows()) {
            if (bareIsNull && block.isBare(block.first(column) + row)) {
                cell.endValue();
                row++;
            } else {
                int next = plain.writeRun(scanned, column, row, cell);
                if (next == row) {
                    break;
                }
                row = next;
            }
        }
        return row;
    }

    private boolean parse(RawRecord record, int node, int start, int end, OutputCell cell) throws Refusal {
        ValueKind kind = record.kind(node);
        byte[] bytes = record.bytes();
        ScannedValue scanned = isText ? own : context.scans().of(node);
        boolean isNull = isText
                ? start == end
                        ? isEmptyNull(kind, record.start(node) == record.end(node))
                        : ScannedValue.isNullEscape(kind, bytes, start, end)
                : parser.takesAsNull(scanned);
        if (isNull) {
            return readDefault(cell);
        }
        if (unit != null) {
            return writeInUnit(unit, kind, bytes, start, end, scanned, cell);
        }
        boolean written = write(parser, kind, bytes, start, end, scanned, cell);
        plain.learn(node, kind);
        return written;
    }

    /** A number with no unit is taken to be in the column's. Only a sheet tells whether such a percentage counts in hundredths. */
    private boolean writeInUnit(
            String stated, ValueKind kind, byte[] bytes, int start, int end, ScannedValue scanned, OutputCell cell)
            throws Refusal {
        Quantity quantity = scanned.has(Trait.TEXT) ? Quantity.of(bytes, start, end) : null;
        if (quantity != null && quantity.unit().equals(stated)) {
            byte[] unused = own.scan(quantity);
            return write(parser, ValueKind.TEXT, bytes, start, end, own, cell);
        }
        NumberText bare = scanned.number(mark);
        boolean isOfSheet = kind == ValueKind.NUMBER && context.format() == FileFormat.XLSX;
        if (quantity != null
                || (stated.equals(Quantity.PERCENT) && bare != null && bare.toDouble() != 0 && !isOfSheet)) {
            String subject = context.rules().secret() ? "The value" : Refusal.quote(bytes, start, end);
            throw new Refusal(
                    ErrorCode.VALUE_PATTERN_MISMATCH,
                    path,
                    subject + " is not in the column's unit, " + stated
                            + ". Convert it, or set `type: string` without `unit` and run `autoload rebuild`.");
        }
        return write(parser, kind, bytes, start, end, scanned, cell);
    }

    private boolean isEmptyNull(ValueKind kind, boolean emptyBeforeTrimming) {
        return switch (kind) {
            case BINARY -> false;
            case STRING -> context.rules().emptyStringIsNull();
            // Only quotes can spell an empty text in a delimited file.
            case TEXT -> context.rules().emptyIsNull() || (emptyBeforeTrimming && !isFixedWidth);
            default -> context.rules().emptyIsNull();
        };
    }

    private boolean readDefault(OutputCell cell) throws Refusal {
        return defaultValue != null && writeOwn(defaultParser, defaultValue, cell);
    }

    private boolean readContainer(RawRecord record, int node, OutputCell cell) throws Refusal {
        if (context.xml() && hasOnlyAttributes(record, node)) {
            int text = record.firstChild(node);
            while (text != RawRecord.NONE && !record.name(text).equals(ColumnEvidence.XML_TEXT)) {
                text = record.nextSibling(text);
            }
            return read(record, text, cell);
        }
        if (primitive != Scalar.STRING) {
            throw ValueReader.wrongKind(path, record.kind(node), "a " + NamedType.nameOf(primitive));
        }
        return writeOwn(parser, NestedJson.of(record, node, context.xml(), false), cell);
    }

    private static boolean hasOnlyAttributes(RawRecord record, int element) {
        for (int child = record.firstChild(element); child != RawRecord.NONE; child = record.nextSibling(child)) {
            if (!record.name(child).startsWith("@") && !record.name(child).equals(ColumnEvidence.XML_TEXT)) {
                return false;
            }
        }
        return true;
    }

    private boolean writeOwn(ScalarParser by, byte[] text, OutputCell cell) throws Refusal {
        own.scan(ValueKind.TEXT, text, 0, text.length);
        return (isText || !own.isNull()) && write(by, ValueKind.TEXT, text, 0, text.length, own, cell);
    }

    private boolean write(
            ScalarParser by, ValueKind kind, byte[] bytes, int start, int end, ScannedValue scanned, OutputCell cell)
            throws Refusal {
        ScalarParser.Misfit misfit =
                by.write(kind, bytes, start, end, scanned, mask == null ? cell : OutputCell.DISCARD);
        if (misfit != null) {
            boolean hidden = context.rules().secret() || kind == ValueKind.BINARY;
            String subject = hidden ? "The value" : Refusal.quote(bytes, start, end);
            throw new Refusal(misfit.code(), path, subject + " " + misfit.predicate() + ".");
        }
        if (mask == null) {
            return true;
        }
        NumberText number = isText ? null : scanned.number(mark);
        String clear = number == null
                ? ScalarParser.text(bytes, start, end)
                : number.toBigDecimal().toPlainString();
        return writeMasked(mask.apply(clear), cell);
    }

    private boolean writeMasked(@Nullable String masked, OutputCell cell) throws Refusal {
        if (masked != null) {
            byte[] text = (primitive instanceof Decimal decimal ? rounded(masked, decimal) : masked)
                    .getBytes(StandardCharsets.UTF_8);
            own.scan(ValueKind.NUMBER, text, 0, text.length);
            if (!isText && own.isNull()) {
                return false;
            }
            if (maskedParser.write(ValueKind.TEXT, text, 0, text.length, own, cell) == null) {
                return true;
            }
        }
        String reason = "The column's `privacy` cannot make a " + primitive + " of the value.";
        throw new Refusal(ErrorCode.VALUE_WRONG_TYPE, path, reason);
    }

    // A number that was moved at random has more digits than its column.
    private static String rounded(String masked, Decimal decimal) {
        return masked.matches("-?\\d+\\.\\d+")
                ? new BigDecimal(masked)
                        .setScale(decimal.scale(), RoundingMode.DOWN)
                        .toPlainString()
                : masked;
    }
}
