package dev.autoload.source.singer;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonSchemaTest {
    private static SchemaShape shapeOf(String column, String definitions) {
        String schema = "{'definitions':{" + definitions + "},'properties':{'c':" + column + "}}";
        return Objects.requireNonNull(
                JsonSchema.columnsOf(TapJson.parse(schema.replace('\'', '"')).orElseThrow())
                        .members()
                        .get("c"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        {'type':['integer','null']} | long
        {'type':'integer','minimum':-9223372036854775808,'maximum':9223372036854775807} | long
        {'type':'integer','maximum':18446744073709551615} | decimal(38,0)
        {'type':'number','maximum':Infinity} | double
        {'type':['integer','number']} | double
        {'type':'number','multipleOf':0.001} | decimal(38,3)
        {'type':'number','multipleOf':10} | decimal(38,0)
        {'type':'number','multipleOf':1e-38} | decimal(38,9)
        {'type':['string','number'],'format':'x-singer.decimal'} | decimal(38,9)
        {'type':'string','format':'date-time'} | timestamp
        {'type':'string','format':'time'} | string
        {'enum':['a',null]} | string
        {'anyOf':[{'type':'string','format':'date'},{'type':'null'}]} | date
        {'anyOf':[{'type':'string','format':'date-time'},{'type':['string','null']}]} | string
        {'oneOf':[{'type':'integer'},{'type':'string'}]} | JSON
        {'allOf':[{'$ref':'#/definitions/flag'}]} | boolean
        {} | JSON
        true | JSON
        {'type':'null'} | JSON
        {'type':'object','properties':{}} | JSON
        {'type':'array'} | JSON
        {'type':'array','items':{'type':'array','items':{'type':'integer'}}} | array<array<long>>
        {'properties':{'a':{'$ref':'#/definitions/flag'},'b':{'$ref':'#/definitions/flag'}}} | struct<a:boolean,b:boolean>
        {'$ref':'#/definitions/list'} | JSON
        {'$ref':'#/definitions/tree'} | struct<no:long,parent:string>
        {'$ref':'#/definitions/missing'} | JSON
        {'$ref':'other.json'} | JSON
        """)
    void aColumnGetsTheTypeThatLosesNothing(String column, String type) {
        SchemaShape shape = shapeOf(column, """
            'flag':{'type':'boolean'},
            'list':{'type':['null','integer','array'],'items':{'$ref':'#/definitions/list'}},
            'tree':{'type':'object','properties':{'no':{'type':'integer'},'parent':{'$ref':'#/definitions/tree'}}}""");

        assertThat(shape instanceof SchemaShape.Any ? "JSON" : shape.type().toString())
                .isEqualTo(type);
    }

    @Test
    void referencesThatBranchAreFollowedOnlySoFar() {
        String definitions = IntStream.range(0, 30)
                .mapToObj(level -> "'d" + level
                        + "':{'properties':{'a':NEXT,'b':NEXT,'c':NEXT}}"
                                .replace("NEXT", "{'$ref':'#/definitions/d" + (level + 1) + "'}"))
                .collect(Collectors.joining(","));

        assertThat(shapeOf("{'$ref':'#/definitions/d0'}", definitions).type().toString())
                .startsWith("struct<a:struct<a:")
                .endsWith(",c:string>");
    }
}
