"""The errors that Yuba reports. Each message names the cause and the way out."""

from typing import Literal

from msgspec import Struct


class Failure(Struct, frozen=True):
    """An error as it is stored and sent. Programs and translations go by `kind`."""

    kind: str
    message: str


class YubaError(Exception):
    kind = "error"

    def __init__(self, message: str, kind: str | None = None) -> None:
        super().__init__(message)
        self.kind = kind or self.kind

    @property
    def failure(self) -> Failure:
        return Failure(self.kind, str(self))


class BadInput(YubaError):
    kind = "bad_input"


class NotFound(YubaError):
    kind = "not_found"


class Conflict(YubaError):
    """The request is well formed, but the present state rules it out."""

    kind = "conflict"


class Refused(YubaError):
    kind = "refused"


class NotSignedIn(YubaError):
    kind = "not_signed_in"


class RateLimited(YubaError):
    kind = "rate_limited"

    def __init__(self, message: str, retry_after: float) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class TooLarge(YubaError):
    kind = "too_large"


class NotConfigured(YubaError):
    """The settings are unreadable (`bad_settings`) or name no model (`no_provider`)."""

    kind = "bad_settings"


class StorageError(YubaError):
    kind = "storage"


class RunStopped(YubaError):
    """A run could not go on. The kind is one of these:

    `budget`, `day_budget`, `month_budget`, `key_budget`, `no_credit`, `unpriced`, `too_long`, `repeating`,
    `crashing`, `output_limit`, `filtered`, `stray_call`, `wrong_shape` or `no_workspace`.
    """


ModelFault = Literal[
    "provider_auth",  # the key was refused
    "provider_quota",  # the account has no credit
    "provider_rate_limit",
    "provider_busy",  # a fault on the provider's side
    "provider_unreachable",
    "provider_timeout",
    "provider_rejected",  # the provider refused this request
    "provider_overflow",  # the prompt is longer than the model's window
    "provider_not_found",  # no such model or address
    "provider_bad_reply",  # empty, or not the protocol
    "provider_cut_off",  # the stream stopped halfway
]


class ModelError(YubaError):
    """A model call failed."""

    def __init__(
        self,
        message: str,
        kind: ModelFault,
        retry_after: float | None = None,
        *,
        status: int = 0,
        body: str = "",
        advice: str = "",
    ) -> None:
        super().__init__(message, kind)
        self.retry_after = retry_after
        self.advice = advice
        """The part of the message that tells the user what to do. It is left out while Yuba is still trying."""
        self.status = status
        self.body = body
        """What the provider said, for working out a remedy. It may echo the request, so it is never logged."""


HTTP_STATUSES: dict[type[YubaError], int] = {
    BadInput: 400,
    NotSignedIn: 401,
    Refused: 403,
    NotFound: 404,
    Conflict: 409,
    TooLarge: 413,
    RateLimited: 429,
    StorageError: 503,
}
