"""Certificates are checked against the system's store."""

import os
import ssl
import sys


def system_trust() -> ssl.SSLContext:
    if sys.platform == "linux" and ssl.get_default_verify_paths().cafile:
        # OpenSSL knows the system's store, which truststore would reload for each connection.
        return ssl.create_default_context()
    import truststore

    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    if "SSL_CERT_FILE" in os.environ:  # honoured on every system, not on Linux alone
        context.set_default_verify_paths()
    return context
