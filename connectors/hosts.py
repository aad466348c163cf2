"""Telling this machine from others: only traffic within it may go unencrypted, and it needs no proxy."""

from ipaddress import ip_address

LONGEST_HOST = 253
"""As DNS has it. Spelling a much longer name in ASCII would take seconds."""


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
