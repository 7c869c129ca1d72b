"""Which network addresses are the public internet's."""

import ipaddress

_CARRYING_IPV4 = tuple(map(ipaddress.ip_network, ("64:ff9b::/96", "::/96", "::ffff:0:0/96")))


def is_public(address: str) -> bool:
    found = ipaddress.ip_address(address.partition("%")[0])
    if isinstance(found, ipaddress.IPv6Address):
        inner = ipaddress.IPv4Address(int(found) % 2**32) if any(found in each for each in _CARRYING_IPV4) else None
        found = inner or found.sixtofour or found
    return found.is_global and not found.is_multicast and not getattr(found, "is_site_local", False)
