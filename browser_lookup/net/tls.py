"""Certificates are checked by OpenSSL, against the roots in the system's store.

The verifiers of Windows and macOS would block the event loop, and fetch whatever address a
certificate names for its issuer, past the address rule and the proxy.
"""

import os
import ssl
import sys
from contextlib import suppress

import anyio
from anyio.abc import ByteStream
from anyio.streams.tls import TLSStream

from browser_lookup.errors import NetworkError, UnknownIssuer

_UNKNOWN_ISSUER = (
    "its issuer is unknown here. Most often the server's intermediate certificate is missing, "
    "which only the site can mend"
)
_FAULTS = {  # by OpenSSL's X509_V_ERR codes
    9: "it is not valid yet, unless this machine's clock is wrong",
    10: "it has expired, unless this machine's clock is wrong",
    18: "it is self-signed",
    19: "its root is not in the system's store",
    20: _UNKNOWN_ISSUER,
    21: _UNKNOWN_ISSUER,
    62: "it is for another name",
}


class Tls:
    def __init__(self) -> None:
        self._context: ssl.SSLContext | None = None
        self._loading = anyio.Lock()

    async def load(self) -> ssl.SSLContext:
        async with self._loading:
            self._context = self._context or await anyio.to_thread.run_sync(_system_trust)
        return self._context

    async def secure(self, stream: ByteStream, host: str) -> ByteStream:
        context = await self.load()
        try:
            return await TLSStream.wrap(
                stream, hostname=host, ssl_context=context, standard_compatible=False
            )
        except ssl.SSLCertVerificationError as error:
            fault = _FAULTS.get(error.verify_code, error.verify_message)
            raise (UnknownIssuer if fault == _UNKNOWN_ISSUER else NetworkError)(
                f"The certificate of {host} is not trusted: {fault}. Try another source.",
                "untrusted certificate",
            ) from error


def _system_trust() -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.set_alpn_protocols(["http/1.1"])
    if sys.platform == "linux" and ssl.get_default_verify_paths().cafile:
        context.set_default_verify_paths()
        return context
    import wassima

    for root in wassima.root_der_certificates():
        with suppress(ssl.SSLError):  # a store may hold one that OpenSSL cannot parse
            context.load_verify_locations(cadata=root)
    # By name, since OpenSSL's own reading of the variable fails on Windows for some paths.
    with suppress(KeyError, OSError):
        context.load_verify_locations(os.environ["SSL_CERT_FILE"])
    return context
