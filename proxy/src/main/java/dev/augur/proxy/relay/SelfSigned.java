package dev.augur.proxy.relay;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import javax.net.ssl.SSLException;
import org.bouncycastle.asn1.ASN1Encoding;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.DERBitString;
import org.bouncycastle.asn1.DERGeneralizedTime;
import org.bouncycastle.asn1.DERUTCTime;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.Certificate;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.asn1.x509.TBSCertificate;
import org.bouncycastle.asn1.x509.Time;
import org.bouncycastle.asn1.x509.V3TBSCertificateGenerator;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;

/**
 * A certificate for localhost that lives only in memory. Bouncy Castle builds it, and Java signs.
 */
record SelfSigned(PrivateKey key, X509Certificate certificate) {
  static SelfSigned generate() throws SSLException {
    try {
      KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
      generator.initialize(256);
      KeyPair keys = generator.generateKeyPair();
      TBSCertificate content = content(keys);
      Signature signer = Signature.getInstance("SHA256withECDSA");
      signer.initSign(keys.getPrivate());
      signer.update(content.getEncoded(ASN1Encoding.DER));
      byte[] signed =
          new Certificate(content, content.getSignature(), new DERBitString(signer.sign()))
              .getEncoded(ASN1Encoding.DER);
      return new SelfSigned(
          keys.getPrivate(),
          (X509Certificate)
              CertificateFactory.getInstance("X.509")
                  .generateCertificate(new ByteArrayInputStream(signed)));
    } catch (GeneralSecurityException | IOException failure) {
      throw new SSLException("cannot generate a certificate", failure);
    }
  }

  private static TBSCertificate content(KeyPair keys) {
    X500Name name = new X500Name("CN=localhost");
    V3TBSCertificateGenerator content = new V3TBSCertificateGenerator();
    content.setSerialNumber(new ASN1Integer(System.currentTimeMillis()));
    content.setSignature(new AlgorithmIdentifier(X9ObjectIdentifiers.ecdsa_with_SHA256));
    content.setIssuer(name);
    content.setSubject(name);
    content.setStartDate(new Time(new DERUTCTime("200101000000Z")));
    // In RFC 5280, this date stands for no expiry.
    content.setEndDate(new Time(new DERGeneralizedTime("99991231235959Z")));
    content.setSubjectPublicKeyInfo(
        SubjectPublicKeyInfo.getInstance(keys.getPublic().getEncoded()));
    return content.generateTBSCertificate();
  }
}
