package dev.autoload.infer;

import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.Unpivot;
import dev.autoload.spec.setting.Settings;
import dev.autoload.type.DayOrder;
import java.io.Serializable;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * Holds what a table's settings say about all of its values.
 *
 * @param emptyStringIsNull {@code emptyIsNull} for text that JSON or a typed file states to be a string
 * @param lossless under {@code schemaDrift: EVOLVE}, where types follow the data and so never round it
 * @param secret whether the table has privacy, so that no message may quote a value
 */
public record ValueRules(
        @Nullable String nullValue,
        boolean emptyIsNull,
        boolean emptyStringIsNull,
        ZoneId zone,
        @Nullable DayOrder dayOrder,
        boolean fractionsAsDecimal,
        boolean lossless,
        boolean secret,
        MetadataKeys.Nested nested,
        @Nullable Unpivot unpivot)
        implements Serializable {
    public static ValueRules of(TableSpec spec) {
        Settings metadata = spec.metadata();
        boolean lossless = metadata.get(MetadataKeys.SCHEMA_DRIFT) == MetadataKeys.SchemaDrift.EVOLVE;
        return new ValueRules(
                metadata.find(MetadataKeys.NULL_VALUE).orElse(null),
                metadata.get(MetadataKeys.EMPTY_IS_NULL),
                metadata.find(MetadataKeys.EMPTY_IS_NULL).orElse(!lossless),
                metadata.get(MetadataKeys.TIMEZONE).normalized(),
                metadata.find(MetadataKeys.DATE_ORDER)
                        .map(order -> order == MetadataKeys.DateOrder.DMY ? DayOrder.DAY_FIRST : DayOrder.MONTH_FIRST)
                        .orElse(null),
                metadata.get(MetadataKeys.FRACTIONS) == MetadataKeys.Fractions.DECIMAL,
                lossless,
                spec.hasPrivacy(),
                spec.nested(),
                Unpivot.of(spec).orElse(null));
    }
}
