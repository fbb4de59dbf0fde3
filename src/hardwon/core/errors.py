"""The errors that hardwon raises on purpose. Each says what, where, and what to do."""


class HardwonError(Exception):
    """Something failed or was refused, and the message says why."""


class InputError(HardwonError):
    """A file, an argument or a setting can't be used as given."""


class StoreError(HardwonError):
    """The store can't be opened, read or written."""


class ModelError(HardwonError):
    """No model gave a usable answer."""


class BadOutputError(ModelError):
    """Each model answered, but not in the form that was asked for."""


class BatchPendingError(HardwonError):
    """Requests wait in a batch folder. The same call goes on once their results are there."""


class NotFoundError(InputError):
    """Nothing has this id. To a program it is an `InputError`, and over HTTP a 404."""


class DeniedError(StoreError):
    """The server doesn't take this token for this request."""


class UnreachableError(StoreError):
    """The server is down or busy, or may not have heard. The same request can be sent again."""


HTTP_STATUS: dict[type[HardwonError], int] = {
    NotFoundError: 404,
    InputError: 400,
    BatchPendingError: 409,
    ModelError: 424,
    StoreError: 503,
    HardwonError: 500,
}
"""How each error travels from a server to its client. The first that fits counts."""


NOT_UNICODE = "An id or a name that was given is not valid Unicode."
