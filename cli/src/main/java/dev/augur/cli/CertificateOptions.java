package dev.augur.cli;

import dev.augur.proxy.RecorderOptions;
import dev.augur.trace.InputException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What the proxy shows clients that ask for TLS. */
final class CertificateOptions {
  @Option(
      names = "--tls-certificate",
      paramLabel = "FILE",
      description =
          "The PEM certificate to show clients that ask for TLS (default: a generated one).")
  private @Nullable Path certificate;

  @Option(
      names = "--tls-key",
      paramLabel = "FILE",
      description = "Its PKCS#8 key, if that is in another file.")
  private @Nullable Path key;

  RecorderOptions.Certificate certificate() {
    if (key != null && certificate == null) {
      throw new InputException("--tls-key needs --tls-certificate");
    }
    return new RecorderOptions.Certificate(certificate, key);
  }
}
