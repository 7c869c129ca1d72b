"""What a client is told when its request fails."""

import logging
import re
from datetime import datetime, timedelta

from yuba.core import errors
from yuba.core.errors import ModelError, RateLimited, RunStopped, YubaError
from yuba.core.messages import is_json_object
from yuba.relay.protocols import Fault

_STATUSES = errors.HTTP_STATUSES | {errors.NotConfigured: 503}
# The provider's key and credit are not the client's, so a refusal of those is a fault on this side.
_BY_KIND = {
    "wrong_method": 405,
    "no_provider": 404,
    "no_credit": 402,
    "unpriced": 403,
    "provider_rejected": 400,
    "provider_overflow": 400,
    "provider_not_found": 404,
    "provider_rate_limit": 429,
    "provider_busy": 503,
    "provider_timeout": 504,
}
_FOR_MEMBERS = {
    "provider_rate_limit": "The model's provider is limiting the rate. Try again shortly.",
    "provider_not_found": "The provider has no such model. /v1/models lists those that there are.",
    "no_provider": "There is no such model. /v1/models lists those that there are.",
}
logger = logging.getLogger(__name__)


def fault_of(error: Exception, *, for_member: bool = False, same_wire: bool = False) -> Fault:
    if not isinstance(error, YubaError):
        logger.error("A request to the relay failed", exc_info=error)
        return Fault(500, "internal", "A fault in Yuba stopped this request. The server's log has details.")
    kind, message = error.kind, str(error)
    if kind.endswith("budget"):
        return Fault(429, kind, message, _until_tomorrow() if kind != "budget" else None)
    status = _BY_KIND.get(kind) or _STATUSES.get(
        type(error), 502 if isinstance(error, ModelError | RunStopped) else 500
    )
    if isinstance(error, ModelError):
        message = message.replace(error.advice, "") if status != 502 else message
        if same_wire and status == 400 and is_json_object(error.body) and error.status in (400, 413, 422):
            return Fault(error.status, kind, message, body=error.body.encode(errors="replace"))
    if for_member and (kind.startswith("provider_") or kind in ("no_provider", "bad_settings", "storage")):
        # The operator's addresses, accounts and settings are not a member's business.
        logger.warning("A member's request failed: %s", error)
        usual = "The model could not be reached. Try again, and tell an admin if it goes on."
        message = (
            re.sub(r" \(http\S+( through .*)?\)$", "", message) if status == 400 else _FOR_MEMBERS.get(kind, usual)
        )
    return Fault(status, kind, message, error.retry_after if isinstance(error, ModelError | RateLimited) else None)


def _until_tomorrow() -> float:
    at = datetime.now()
    return (datetime.combine(at.date() + timedelta(1), datetime.min.time()) - at).total_seconds()
