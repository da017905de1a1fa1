"""Certificates are checked against the system's store."""

import ssl
import sys


def system_trust() -> ssl.SSLContext:
    if sys.platform == "linux":
        # OpenSSL's store is the system's here, and truststore would reload it for each connection.
        return ssl.create_default_context()
    import truststore

    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
