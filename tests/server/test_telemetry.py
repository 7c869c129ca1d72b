from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from prometheus_client.parser import text_string_to_metric_families

from tests.support.provider import call, refuse


def test_metrics_count_requests_calls_and_tokens(relay, plain):
    plain.script(refuse(400, "no"))
    relay.chat(model="made-up")
    relay.chat(stream=True)
    relay.server.wait(relay.server.send(relay.server.conversation(), "Hi"))
    families = text_string_to_metric_families(relay.http.get("/metrics").text)
    samples = {(each.name, *sorted(each.labels.values())): each.value for family in families for each in family.samples}
    assert (
        samples["yuba_http_requests_total", "200", "relay"] == samples["yuba_http_requests_total", "400", "relay"] == 1
    )
    assert samples["yuba_tokens_total", "default", "fake-large", "output"] == 20
    assert samples["yuba_model_calls_total", "default", "other", "provider_rejected", "relay"] == 1
    assert samples["yuba_model_call_seconds_count",] == 3


def test_a_run_is_traced_under_its_callers_trace_with_nothing_that_was_said(start_relay, plain, receiver):
    server = start_relay(OTEL_EXPORTER_OTLP_ENDPOINT=receiver.url).server
    plain.script(call("list_dir", path="secret-folder"))
    trace, path = "ab" * 16, f"/conversations/{server.conversation()}/messages"
    sent = server.api.post(path, json={"content": "secret words"}, headers={"traceparent": f"00-{trace}-{'cd' * 8}-01"})
    server.wait(sent.json()["run_id"])
    server.stop()
    exports = [ExportTraceServiceRequest.FromString(body) for _, body in receiver.posts]
    spans = [
        span for each in exports for span in each.resource_spans[0].scope_spans[0].spans if span.trace_id.hex() == trace
    ]
    names = {span.span_id: span.name for span in spans}
    assert sorted((span.name, names.get(span.parent_span_id, "")) for span in spans) == [
        ("POST api", ""),
        ("chat fake-large", "invoke_agent"),
        ("chat fake-large", "invoke_agent"),
        ("execute_tool", "invoke_agent"),
        ("invoke_agent", "POST api"),
    ]
    assert not any(b"secret" in body for _, body in receiver.posts)
