"""Python values as C++ initialisers."""


def literal(text: str) -> str:
    """Octal escapes, as they end after three digits and cannot form a trigraph."""
    plain = (chr(byte) if 32 <= byte < 127 and byte not in b'"\\?' else f"\\{byte:03o}" for byte in text.encode())
    return f'"{"".join(plain)}"'


def string_ref(text: str) -> str:
    """With its length, as compilers limit the steps that they will spend on counting.

    An empty one has no pointer, which the loader would have to relocate at every start.
    """
    return f"{{{literal(text)}, {len(text.encode())}}}" if text else "{}"
