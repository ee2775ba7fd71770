package dev.autoload.format.text;

import static dev.autoload.format.tabular.Spec.stating;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.autoload.format.csv.DelimitedFormat;
import dev.autoload.format.tabular.Reading;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EncodingTest {
    private static final String MANY_ROWS = "name,n\n" + "Soup,4\n".repeat(30_000);
    private static final Charset WESTERN = Charset.forName("windows-1252");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "UTF-8,Łódź 東京 😀",
        "UTF-16,Łódź 😀",
        "UTF-16LE,Łódź 東京",
        "UTF-16BE,Łódź",
        "x-UTF-16LE-BOM,東京",
        "X-UTF-32LE-BOM,😀",
        "windows-1252,Crème brûlée – “5 €”",
        "windows-1252,é",
        "windows-1252,Größe ändern",
        "windows-1252,AÇÃO informações",
        "windows-1252,£",
        "windows-1252,Søren José María Hélène",
        "windows-1252,Škoda Søren",
        "windows-1252,Þórður Guðmundsson Ýr",
        "windows-1252,12 m³ £5 ¿Qué? 1º",
        "windows-1252,São João Müller Muñoz Françoise Åsa",
        "windows-1250,Łódź Wrocław Gdańsk Świętokrzyska",
        "ISO-8859-2,Łódź Wrocław Dąbrowa Śląska",
        "windows-1250,Dvořák Plzeň České Budějovice Šťastný",
        "windows-1250,Čakovec Šibenik Đurđevac Petrović",
        "windows-1250,Bucureşti Constanţa Brăila",
        "windows-1254,İstanbul Şanlıurfa Muğla Çorum",
        "windows-1257,Šiauliai Panevėžys Klaipėda Biržų Kęstutis",
        "windows-1251,Москва и Санкт-Петербург это большие города",
        "windows-1251,Иванов Сергей Петрович",
        "windows-1251,ИВАНОВ СЕРГЕЙ",
        "windows-1256,القاهرة مدينة كبيرة في مصر",
        "windows-1252,Größe café Größe Größe Füße",
        "KOI8-R,москва и петербург это большие города",
        "Shift_JIS,東京都の天気は晴れです。ありがとうございます",
        "EUC-JP,東京都の天気は晴れです。ありがとうございます",
        "GBK,北京是中国的首都，上海是一个很大的城市",
        "EUC-KR,서울은 대한민국의 수도이며 가장 큰 도시입니다",
        "Big5,台北是一個很大的城市，我們在這裡工作"
    })
    void readsTextInItsEncodingEarlyOrLate(String encoding, String value) throws IOException {
        for (String before : List.of("name,n\n", MANY_ROWS)) {
            Reading read = Reading.ofBytes(folder, (before + value + ",1\n").getBytes(Charset.forName(encoding)));
            assertThat(read.layout().columns()).containsExactly("name", "n");
            assertThat(read.rows().get(read.rows().size() - 1)).containsExactly(value, "1");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "windows-1252,Crème brûlée,false",
        "windows-1252,São João Müller Muñoz Françoise Åsa,false",
        "windows-1251,Иванов Сергей Петрович,false",
        "windows-1250,Plzeň Dvořák,true",
        "windows-1250,Łódź Wrocław Gdańsk,true",
        "windows-1253,ΑΘΗΝΑ ΘΕΣΣΑΛΟΝΙΚΗ ΠΑΤΡΑ,true",
        "windows-1256,مصر,true"
    })
    void warnsWhereTheEncodingIsInDoubt(String encoding, String value, boolean warns) throws IOException {
        Reading read = Reading.ofBytes(folder, ("name,n\n" + value + ",1\n").getBytes(Charset.forName(encoding)));

        assertThat(read.layout().notices()).singleElement().satisfies(notice -> {
            assertThat(notice.message()).contains("set `encoding`");
            assertThat(notice.equals(Notice.warning(notice.message()))).isEqualTo(warns);
        });
    }

    @Test
    void aStatedEncodingSettlesWhatBytesCannotAndGivesWayToUtf8() throws IOException {
        String text = "name,n\nŁódź,1\n";
        for (String actual : List.of("ISO-8859-2", "UTF-8")) {
            assertThat(readStating("ISO-8859-2", text.getBytes(Charset.forName(actual))))
                    .containsExactly("Łódź|1");
        }
        assertThat(readStating("windows-1251", "name,n\nCafé,1\n".getBytes(WESTERN)))
                .containsExactly("Café|1");
        assertThat(readStating("ISO-8859-1", "name,n\n5 €,1\n".getBytes(WESTERN)))
                .containsExactly("5 €|1");
    }

    private List<String> readStating(String encoding, byte[] content) throws IOException {
        return Reading.of(
                        DelimitedFormat::detect,
                        Reading.input(folder, content),
                        stating(spec -> spec.encoding = encoding))
                .joinedRows();
    }

    @Test
    void aFileWithUtf8IsUtf8AndItsOtherBytesCostTheirRows() throws IOException {
        for (String between : List.of("", "Soup,4\n".repeat(30_000))) {
            Reading read = Reading.ofBytes(
                    folder,
                    ("name,n\nCaf\u00E9,1\nTh\u00E9,2\n" + between + "Z\u00C3\u00BCrich,3\n").getBytes(ISO_8859_1));
            assertThat(read.rejects()).containsExactly("2 ROW_BAD_ENCODING", "3 ROW_BAD_ENCODING");
            assertThat(read.items().get(0).rawText()).isEqualTo("Caf\\xE9,1");
            assertThat(read.joinedRows()).endsWith("Zürich|3");
        }
    }

    @Test
    void aByteThatTheEncodingLacksCostsItsRow() throws IOException {
        Reading read = Reading.ofBytes(folder, "name,n\nCaf\u00E9,1\nx\u0081,2\nTea,3\n".getBytes(ISO_8859_1));
        assertThat(read.joinedRows()).containsExactly("Café|1", "Tea|3");
        assertThat(read.items().get(1).rawText()).isEqualTo("x\\x81,2");
    }

    @Test
    void halfASurrogatePairDoesNotTakeTheLineEndWithIt() throws IOException {
        ByteBuffer content = ByteBuffer.allocate(40);
        "\uFEFFa,b\n1,x\uD83D\n2,y\n".chars().forEach(c -> content.putChar((char) c));
        Reading read = Reading.ofBytes(folder, Arrays.copyOf(content.array(), content.position()));
        assertThat(read.items()).extracting(Reading.Item::rawText).containsExactly("1,x\\xD8\\x3D", "2,y");
    }

    @Test
    void validatesUtf8AsTheJdkDoes() {
        Random random = new Random(1);
        byte[] alphabet = HexFormat.of().parseHex("41417f808f909fa0bfc0c1c2dfe0e1edeff0f1f4f5ff");
        for (int round = 0; round < 50_000; round++) {
            byte[] bytes = new byte[1 + random.nextInt(5)];
            for (int i = 0; i < bytes.length; i++) {
                bytes[i] = alphabet[random.nextInt(alphabet.length)];
            }
            boolean valid = Arrays.equals(new String(bytes, UTF_8).getBytes(UTF_8), bytes);
            assertThat(Utf8.skipValid(bytes, 0, bytes.length) == bytes.length).isEqualTo(valid);
        }
    }

    @Test
    void refusesWhatIsNotText() {
        byte[] noise = new byte[3000];
        new Random(2).nextBytes(noise);
        for (byte[] content : List.of(
                noise, new byte[100], "\u0089PNG\r\n".getBytes(ISO_8859_1), "%PDF-1.7\na,b\n".getBytes(UTF_8))) {
            assertThatThrownBy(() -> Reading.ofBytes(folder, content))
                    .isInstanceOfSatisfying(
                            AutoloadException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.FILE_UNREADABLE));
        }
    }
}
