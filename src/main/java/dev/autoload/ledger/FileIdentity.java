package dev.autoload.ledger;

import org.jspecify.annotations.Nullable;

/**
 * Tells which file of a delivery this is, and how to know it again.
 *
 * @param member its path in an archive
 * @param name as in the column {@code _file}
 * @param resendKey equal for a file and its resend: the name without copy mark or compression
 * @param hash SHA-256 of its bytes, in hex
 */
public record FileIdentity(
        @Nullable String member, @Nullable String sheet, String name, String resendKey, String hash, long sizeBytes) {}
