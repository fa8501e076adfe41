package dev.augur.cli.saved;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * An AES key that is a digest of a trace. Whoever can compute it has the trace, and with it all
 * that the key protects.
 */
final class TraceKey {
  private static final int NONCE_BYTES = 12;
  private static final int TAG_BITS = 128;

  private final byte[] key;

  private TraceKey(byte[] key) {
    this.key = key;
  }

  static TraceKey of(Path trace) throws IOException, GeneralSecurityException {
    // The prefix keeps the file's ordinary SHA-256, which people publish, from being the key.
    try (InputStream file = Files.newInputStream(trace)) {
      MessageDigest digest = digest("augur-seal".getBytes(UTF_8));
      new DigestInputStream(file, digest).transferTo(OutputStream.nullOutputStream());
      return new TraceKey(digest.digest());
    }
  }

  String checksum() throws GeneralSecurityException {
    return HexFormat.of().formatHex(digest(key).digest());
  }

  /** The nonce comes from the content, so that the same analysis gives the same report. */
  byte[] lock(byte[] content) throws GeneralSecurityException {
    byte[] nonce = Arrays.copyOf(digest(key).digest(content), NONCE_BYTES);
    byte[] locked = cipher(Cipher.ENCRYPT_MODE, nonce).doFinal(content);
    return ByteBuffer.allocate(NONCE_BYTES + locked.length).put(nonce).put(locked).array();
  }

  byte[] unlock(byte[] box) throws GeneralSecurityException {
    return cipher(Cipher.DECRYPT_MODE, box).doFinal(box, NONCE_BYTES, box.length - NONCE_BYTES);
  }

  private Cipher cipher(int mode, byte[] nonce) throws GeneralSecurityException {
    Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
    cipher.init(
        mode, new SecretKeySpec(key, "AES"), new GCMParameterSpec(TAG_BITS, nonce, 0, NONCE_BYTES));
    return cipher;
  }

  private static MessageDigest digest(byte[] start) throws GeneralSecurityException {
    MessageDigest digest = MessageDigest.getInstance("SHA-256");
    digest.update(start);
    return digest;
  }
}
