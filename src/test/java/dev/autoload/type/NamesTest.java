package dev.autoload.type;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamesTest {
    @ParameterizedTest
    @CsvSource({
        "Order ID, order_id",
        "orderId, order_id",
        "orderID, order_id",
        "userIDs, user_ids",
        "HTTPServer, http_server",
        "line2Total, line2_total",
        "B2B, b2b",
        "Unit Price (EUR), unit_price_eur",
        "' Größe ', größe",
        "TITLE, title",
        "İL, il",
        "Cafe\u0301, caf\u00e9",
        "किताब नाम, किताब_नाम",
        "__a--b__, a_b",
        "2024, 2024",
        "'%', ''"
    })
    void makesSnakeCase(String name, String expected) {
        assertThat(Names.snakeCase(name)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "End KM, end_km",
        "tripId, TRIP-ID",
        "firstname, First Name",
        "GRÖSSE, größe",
        "Margin (%), margin_%",
        "Q1.11, q1_11",
        "Q 1, q1",
        "km/h, km_h",
        "m², m2",
        "t-1, t_1",
        "Active?, active"
    })
    void matchesWhateverTheCaseSpacingOrPunctuation(String one, String other) {
        assertThat(Names.looseKey(one)).isEqualTo(Names.looseKey(other)).isNotEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "margin %, margin $",
        "margin %, margin",
        "price €, price £",
        "Q1.11, Q11.1",
        "Q1.1, Q11",
        "age <5, age >5",
        "C++, C#",
        "Rh+, Rh-",
        "Rh-, Rh",
        "lag -1, lag 1"
    })
    void signsAndGroupsOfDigitsCount(String one, String other) {
        assertThat(Names.looseKey(one)).isNotEqualTo(Names.looseKey(other));
    }
}
