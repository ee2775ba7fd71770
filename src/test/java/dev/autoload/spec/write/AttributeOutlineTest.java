package dev.autoload.spec.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.autoload.type.DataType.Scalar;
import java.util.List;
import org.junit.jupiter.api.Test;

class AttributeOutlineTest {
    private static final DraftAttribute ID = new DraftAttribute("Id", "id", DraftType.of(Scalar.LONG), null);
    private static final SpecChange ADD_LINE = new SpecChange.AddAttribute(
            List.of(), new DraftAttribute("line", "line", DraftType.struct(List.of(ID)), null), "");

    @Test
    void aStructThatBecomesAListKeepsItsMembersAsTheyWereChanged() {
        List<SpecChange> changes = List.of(
                ADD_LINE,
                new SpecChange.Retype(List.of("LINE", "id"), DraftType.of(Scalar.DOUBLE), ""),
                new SpecChange.Retype(
                        List.of("line"), DraftType.struct(List.of()).withArrayDepth(1), ""));
        AttributeOutline id = new AttributeOutline("Id", "id", Scalar.DOUBLE, 0, List.of());

        assertThat(AttributeOutline.after(List.of(), changes))
                .containsExactly(new AttributeOutline("line", "line", null, 1, List.of(id)));
    }

    @Test
    void aMemberIsAddedOnlyToAStructThatExists() {
        for (String parent : List.of("id", "absent")) {
            List<SpecChange> changes = List.of(ADD_LINE, new SpecChange.AddAttribute(List.of("line", parent), ID, ""));

            assertThatIllegalArgumentException()
                    .isThrownBy(() -> AttributeOutline.after(List.of(), changes))
                    .withMessageContaining(parent);
        }
    }
}
