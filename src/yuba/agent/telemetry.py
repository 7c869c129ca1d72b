"""Counts what this process does, for Prometheus, and traces it if the owner has named a collector."""

import contextlib
import logging
import time
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from yuba import __version__
from yuba.store.holds import Progress

if TYPE_CHECKING:
    from opentelemetry.sdk.trace import TracerProvider

MOST_MODELS = 200
"""Clients choose the names, so further ones are counted as `other`."""
SECONDS = (0.1, 0.5, 1, 2, 5, 10, 30, 60, 120, 300, float("inf"))
_NOTHING: contextlib.nullcontext[None] = contextlib.nullcontext()
logger = logging.getLogger(__name__)


class Telemetry:
    """No prompt, reply, argument, name of a file or address of a user goes into either."""

    def __init__(self, variables: Mapping[str, str]) -> None:
        self.requests: Counter[tuple[str, int]] = Counter()
        self.calls: Counter[tuple[str, str, str, str]] = Counter()
        self.tokens: Counter[tuple[str, str, str]] = Counter()
        self.micro: Counter[tuple[str, str]] = Counter()
        self.durations: Counter[float] = Counter()
        self.call_seconds = 0.0
        self.in_flight = 0
        self._provider = _provider_for(variables)
        self._tracer = self._provider.get_tracer("yuba", __version__) if self._provider else None

    def span(
        self, name: str, attributes: dict[str, Any], headers: Mapping[str, str] | None = None
    ) -> contextlib.AbstractContextManager[Any]:
        """With `headers`, it is a request's, and continues the caller's trace."""
        return self._span(name, attributes, headers) if self._tracer else _NOTHING

    def record(self, call: Progress, ending: str) -> None:
        usage, model, seconds = call.usage, (call.origin.provider, call.origin.model), call.duration_ms / 1000
        if model not in self.micro and (len(self.micro) >= MOST_MODELS or ending.startswith("provider_")):
            model = (call.origin.provider, "other")
        self.calls[*model, call.purpose, ending] += 1
        self.micro[model] += call.cost_micro or 0
        for kind, count in (
            ("fresh", usage.fresh),
            ("cache_read", usage.cache_read),
            ("cache_write", usage.cache_write),
            ("output", usage.output),
        ):
            self.tokens[*model, kind] += count
        self.durations[next(bound for bound in SECONDS if seconds <= bound)] += 1
        self.call_seconds += seconds
        if self._tracer:
            self._trace(call, ending)

    def close(self) -> None:
        if self._provider:
            self._provider.shutdown()

    @contextlib.contextmanager
    def _span(self, name: str, attributes: dict[str, Any], headers: Mapping[str, str] | None) -> Iterator[Any]:
        from opentelemetry.propagate import extract
        from opentelemetry.trace import SpanKind, StatusCode

        assert self._tracer
        parent, kind = (extract(headers), SpanKind.SERVER) if headers else (None, SpanKind.INTERNAL)
        quiet = {"record_exception": False, "set_status_on_exception": False}  # a message may quote the user
        with self._tracer.start_as_current_span(name, parent, kind, attributes, **quiet) as span:  # type: ignore[arg-type]
            try:
                yield span
            except Exception as error:
                span.set_status(StatusCode.ERROR)
                span.set_attribute("error.type", getattr(error, "kind", type(error).__name__))
                raise

    def _trace(self, call: Progress, ending: str) -> None:
        from opentelemetry.trace import SpanKind, StatusCode

        assert self._tracer
        attributes: dict[str, Any] = {
            "gen_ai.operation.name": "chat",
            "gen_ai.provider.name": call.origin.provider,
            "gen_ai.request.model": call.origin.model,
            "gen_ai.usage.input_tokens": call.usage.input,
            "gen_ai.usage.output_tokens": call.usage.output,
            "yuba.ending": ending,
        }
        began = time.time_ns() - call.duration_ms * 10**6
        span = self._tracer.start_span(f"chat {call.origin.model}", None, SpanKind.CLIENT, attributes, start_time=began)
        if ending.startswith("provider_"):
            span.set_status(StatusCode.ERROR)
        span.end()


def _provider_for(variables: Mapping[str, str]) -> "TracerProvider | None":
    base = variables.get("OTEL_EXPORTER_OTLP_ENDPOINT", "").rstrip("/")
    endpoint = variables.get("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT") or (base and f"{base}/v1/traces")
    if not endpoint or variables.get("OTEL_SDK_DISABLED", "").lower() == "true":
        return None
    try:
        from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
        from opentelemetry.sdk.resources import Resource
        from opentelemetry.sdk.trace import TracerProvider
        from opentelemetry.sdk.trace.export import BatchSpanProcessor
        from opentelemetry.util.re import parse_env_headers
    except ImportError:
        logger.warning('No traces are sent: they need an extra. In the Yuba folder, run: pip install ".[traces]"')
        return None
    headers = dict(parse_env_headers(variables.get("OTEL_EXPORTER_OTLP_HEADERS", ""), liberal=True))
    resource = Resource.create(
        {"service.name": variables.get("OTEL_SERVICE_NAME", "yuba"), "service.version": __version__}
    )
    provider = TracerProvider(resource=resource, shutdown_on_exit=False)
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter(endpoint, headers=headers, timeout=3)))
    return provider
