"""The largest inputs that hardwon takes. Anything larger is refused at once, by name."""

from collections.abc import Sequence

from hardwon.core.errors import InputError

TEXT_BYTES = 2**20
FILE_BYTES = 2**30
JSON_DEPTH = 100
# A repository's is read before every prompt, and TOML's parser is not linear.
SETTINGS_BYTES = 2**16
BODY_BYTES = 8 * 2**20
# Of a hook's event. JSON may write one byte of text as six.
PAYLOAD_BYTES = 8 * TEXT_BYTES
# Of a lesson that a model or an agent writes.
LESSON_CHARS = 600
# How much of a message the ledger keeps.
LOGGED_CHARS = 500
_NAMESPACE_CHARS = 200
_PATHS, _PATH_CHARS = 20, 200


def checked_text(text: str, what: str) -> str:
    """Return `text` as valid Unicode, or refuse it if it is over the limit."""
    if not isinstance(text, str):
        raise InputError(f"The {what} must be text, not {type(text).__name__}.")
    encoded = text.encode(errors="replace")
    if len(encoded) > TEXT_BYTES:
        raise InputError(f"The {what} is {len(encoded):,} bytes. The limit is 1 MB.")
    return encoded.decode()


def checked_namespace(name: str) -> str:
    if not name.isprintable() or not 0 < len(name.strip()) <= len(name) <= _NAMESPACE_CHARS:
        raise InputError(
            f"{name[:40]!r} can't be a namespace: "
            f"it takes 1 to {_NAMESPACE_CHARS} printable characters."
        )
    return name


def checked_paths(globs: Sequence[str]) -> tuple[str, ...]:
    """Return the globs that scope a rule, without any that are empty."""
    paths = tuple(glob.strip() for glob in globs if glob.strip())
    is_too_much = len(paths) > _PATHS or any(len(path) > _PATH_CHARS for path in paths)
    if isinstance(globs, str) or is_too_much or not all(map(str.isprintable, paths)):
        raise InputError(
            f"A rule takes a list of up to {_PATHS} paths, of up to {_PATH_CHARS} characters each."
        )
    return paths
