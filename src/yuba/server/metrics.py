"""This process's counts, in Prometheus's format."""

import itertools
from collections.abc import Iterator, Mapping
from typing import Any

from prometheus_client import CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString

from yuba.agent.telemetry import SECONDS, Telemetry
from yuba.core.money import MICRO_PER_DOLLAR


class _Counts(Collector):
    def __init__(self, telemetry: Telemetry, runs: Mapping[str, int]) -> None:
        self._telemetry, self._runs = telemetry, runs

    def collect(self) -> Iterator[Metric]:
        counted, model = self._telemetry, ("provider", "model")
        dollars = {labels: micro / MICRO_PER_DOLLAR for labels, micro in counted.micro.items()}
        yield _counter("yuba_http_requests", "Requests answered.", ("area", "status"), counted.requests)
        yield _counter(
            "yuba_model_calls", "Calls to models, failed ones too.", (*model, "purpose", "ending"), counted.calls
        )
        yield _counter("yuba_tokens", "Tokens used.", (*model, "kind"), counted.tokens)
        yield _counter("yuba_cost_dollars", "What the calls with a known price cost.", model, dollars)
        totals = itertools.accumulate(counted.durations[bound] for bound in SECONDS)
        buckets = list(zip(map(floatToGoString, SECONDS), totals, strict=True))
        yield HistogramMetricFamily("yuba_model_call_seconds", "How long calls took.", buckets, counted.call_seconds)
        yield GaugeMetricFamily("yuba_http_requests_in_flight", "Requests and streams being served.", counted.in_flight)
        runs = GaugeMetricFamily("yuba_runs", "Unfinished runs, in every process.", labels=["status"])
        for status in ("queued", "running", "waiting", "interrupted"):
            runs.add_metric([status], self._runs.get(status, 0))
        yield runs


def _counter(name: str, description: str, labels: tuple[str, ...], counts: Mapping[Any, float]) -> Metric:
    family = CounterMetricFamily(name, description, labels=labels)
    for values, count in counts.items():
        family.add_metric([*map(str, values)], count)
    return family


def exposition(telemetry: Telemetry, runs: Mapping[str, int]) -> bytes:
    registry = CollectorRegistry()
    registry.register(_Counts(telemetry, runs))
    ProcessCollector(registry=registry)
    return generate_latest(registry)
