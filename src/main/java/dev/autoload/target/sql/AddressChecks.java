package dev.autoload.target.sql;

import dev.autoload.target.sql.SqlType.Kind;
import dev.autoload.target.sql.SqlType.Trait;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Checks the values of columns that hold UUIDs, IP addresses and MAC addresses. Each returns what to send. */
final class AddressChecks {
    private static final Pattern UUID = Pattern.compile(
            "(\\p{XDigit}{8})-?(\\p{XDigit}{4})-?(\\p{XDigit}{4})-?(\\p{XDigit}{4})-?(\\p{XDigit}{12})");
    private static final String OCTET = "(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
    private static final Pattern IPV4_AT_END =
            Pattern.compile("(?<=^|:)" + String.join("\\.", Collections.nCopies(4, OCTET)) + "$");
    private static final int IPV4_BITS = 32;
    private static final int IPV6_BITS = 128;
    private static final int IPV6_GROUPS = 8;

    private AddressChecks() {}

    static String uuid(String text, SqlType column) throws Misfit {
        Matcher groups = UUID.matcher(text.toLowerCase(Locale.ROOT));
        if (!groups.matches()) {
            throw Misfit.otherKind();
        }
        boolean looksSwapped = groups.group(3).charAt(0) >= '8'
                && groups.group(4).substring(0, 2).compareTo("80") <= 0;
        Misfit.when(looksSwapped && column.has(Trait.SWAPS_UUIDS), "takes no UUID of this version and variant");
        return groups.replaceFirst("$1-$2-$3-$4-$5");
    }

    static String mac(String text, SqlType column) throws Misfit {
        Misfit.when(
                !text.matches("\\p{XDigit}{2}([:-]?)(\\p{XDigit}{2}\\1){" + (column.size() - 2) + "}\\p{XDigit}{2}"),
                "takes only an address of " + column.size() + " bytes");
        return HexFormat.ofDelimiter(":").formatHex(HexFormat.of().parseHex(text.replaceAll("[:-]", "")));
    }

    static String ip(String text, SqlType column) throws Misfit {
        String[] halves = text.split("/", 2);
        int bits = halves[0].contains(":") ? IPV6_BITS : IPV4_BITS;
        BigInteger address = bitsOf(halves[0], bits);
        if (halves.length == 2 && !halves[1].matches("0|[1-9]\\d{0,2}")) {
            throw Misfit.otherKind();
        }
        int prefix = halves.length == 2 ? Integer.parseInt(halves[1]) : bits;
        if (prefix > bits || (column.kind() == Kind.IP_ADDRESS && (halves.length == 2 || bits != column.size()))) {
            throw Misfit.otherKind();
        }
        Misfit.when(
                column.kind() == Kind.NETWORK && address.signum() != 0 && address.getLowestSetBit() < bits - prefix,
                "takes no address with bits after its prefix");
        return column.kind() == Kind.NETWORK ? halves[0] + "/" + prefix : text;
    }

    // InetAddress would look up a text that is no address, and reads some that the databases refuse.
    private static BigInteger bitsOf(String address, int bits) throws Misfit {
        String grouped = IPV4_AT_END
                .matcher(address)
                .replaceFirst(octets ->
                        group(octets.group(1), octets.group(2)) + ":" + group(octets.group(3), octets.group(4)));
        String[] sides = grouped.split("::", 2);
        List<String> groups = new ArrayList<>(groupsOf(sides[0]));
        if (sides.length == 2) {
            List<String> last = groupsOf(sides[1]);
            groups.addAll(Collections.nCopies(Math.max(1, IPV6_GROUPS - groups.size() - last.size()), "0"));
            groups.addAll(last);
        }
        if (groups.size() * Short.SIZE != bits
                || !groups.stream().allMatch(group -> group.matches("\\p{XDigit}{1,4}"))) {
            throw Misfit.otherKind();
        }
        return groups.stream()
                .map(group -> new BigInteger(group, 16))
                .reduce(
                        BigInteger.ZERO,
                        (high, low) -> high.shiftLeft(Short.SIZE).or(low));
    }

    private static String group(String high, String low) {
        return Integer.toHexString(Integer.parseInt(high) << Byte.SIZE | Integer.parseInt(low));
    }

    private static List<String> groupsOf(String side) {
        return side.isEmpty() ? List.of() : List.of(side.split(":", -1));
    }
}
