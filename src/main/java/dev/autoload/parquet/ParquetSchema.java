package dev.autoload.parquet;

import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;

/** A table's schema as a Parquet footer states it. */
final class ParquetSchema {
    private static final TimestampType UTC_MICROS = new TimestampType(true, TimeUnit.MICROS(new MicroSeconds()));

    private ParquetSchema() {}

    static List<SchemaElement> of(DataType.Struct schema) {
        List<SchemaElement> elements = new ArrayList<>();
        add(new SchemaElement("schema"), schema, elements);
        return elements;
    }

    /** Returns the schema for which {@link #of} gave these elements. */
    static DataType.Struct typeOf(List<SchemaElement> elements) {
        Iterator<SchemaElement> rest = elements.iterator();
        return (DataType.Struct) typeOf(rest.next(), rest);
    }

    private static DataType typeOf(SchemaElement element, Iterator<SchemaElement> rest) {
        ConvertedType meaning = element.getConverted_type();
        if (meaning == ConvertedType.LIST) {
            rest.next();
            return new DataType.ListOf(typeOf(rest.next(), rest));
        }
        if (meaning == ConvertedType.DECIMAL) {
            return new DataType.Decimal(element.getPrecision(), element.getScale());
        }
        if (element.isSetType()) {
            return Stream.of(DataType.Scalar.values())
                    .filter(scalar -> {
                        SchemaElement stated = new SchemaElement();
                        describe(stated, scalar);
                        return PhysicalType.of(scalar).inFooter == element.getType()
                                && stated.getConverted_type() == meaning;
                    })
                    .findFirst()
                    .orElseThrow();
        }
        List<Field> fields = new ArrayList<>();
        while (fields.size() < element.getNum_children()) {
            SchemaElement child = rest.next();
            fields.add(new Field(child.getName(), typeOf(child, rest)));
        }
        return new DataType.Struct(fields);
    }

    private static void add(SchemaElement element, DataType type, List<SchemaElement> elements) {
        elements.add(element);
        if (type instanceof DataType.Struct struct) {
            element.setNum_children(struct.fields().size());
            for (Field field : struct.fields()) {
                add(optional(field.name()), field.type(), elements);
            }
        } else if (type instanceof DataType.ListOf list) {
            annotate(element.setNum_children(1), ConvertedType.LIST, LogicalType.LIST(new ListType()));
            elements.add(new SchemaElement(Nesting.LIST_GROUP)
                    .setRepetition_type(FieldRepetitionType.REPEATED)
                    .setNum_children(1));
            add(optional(Nesting.LIST_ELEMENT), list.element(), elements);
        } else if (type instanceof DataType.Decimal decimal) {
            describe(element.setType(PhysicalType.of(type).inFooter), decimal);
        } else {
            describe(element.setType(PhysicalType.of(type).inFooter), (DataType.Scalar) type);
        }
    }

    private static void describe(SchemaElement element, DataType.Decimal decimal) {
        element.setPrecision(decimal.precision()).setScale(decimal.scale());
        LogicalType logical = LogicalType.DECIMAL(new DecimalType(decimal.scale(), decimal.precision()));
        annotate(element, ConvertedType.DECIMAL, logical);
        if (PhysicalType.of(decimal) == PhysicalType.FIXED) {
            element.setType_length(PhysicalType.widthOf(decimal));
        }
    }

    private static void describe(SchemaElement element, DataType.Scalar scalar) {
        switch (scalar) {
            case STRING -> annotate(element, ConvertedType.UTF8, LogicalType.STRING(new StringType()));
            case BYTE -> annotate(element, ConvertedType.INT_8, LogicalType.INTEGER(new IntType((byte) 8, true)));
            case SHORT -> annotate(element, ConvertedType.INT_16, LogicalType.INTEGER(new IntType((byte) 16, true)));
            case DATE -> annotate(element, ConvertedType.DATE, LogicalType.DATE(new DateType()));
            case TIMESTAMP -> annotate(element, ConvertedType.TIMESTAMP_MICROS, LogicalType.TIMESTAMP(UTC_MICROS));
            case BOOLEAN, INT, LONG, FLOAT, DOUBLE, BINARY -> {}
        }
    }

    private static void annotate(SchemaElement element, ConvertedType forOldReaders, LogicalType logical) {
        element.setConverted_type(forOldReaders).setLogicalType(logical);
    }

    private static SchemaElement optional(String name) {
        return new SchemaElement(name).setRepetition_type(FieldRepetitionType.OPTIONAL);
    }
}
