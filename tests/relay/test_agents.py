import openai
import pytest

from tests.support.processes import eventually
from tests.support.provider import call, say


def test_an_agent_runs_its_tools_and_its_conversation_goes_on(relay, provider):
    provider.script(call("list_dir"), say("It is empty."), say("Still."))
    messages = [{"role": "system", "content": "Rhyme."}, {"role": "user", "content": "What is here?"}]
    with relay.openai.chat.completions.stream(model="agent/Yuba", messages=messages) as events:
        message = events.get_final_completion().choices[0].message
    assert (message.content, message.reasoning_content.strip()) == ("It is empty.", "[list_dir]")
    assert "Rhyme." in str(provider.requests[0]["messages"])

    messages += [{"role": "assistant", "content": message.content}, {"role": "user", "content": "And now?"}]
    reply = relay.openai.chat.completions.create(model="Yuba", messages=messages)
    assert (reply.choices[0].message.content, reply.usage.prompt_tokens) == ("Still.", 100)
    assert provider.results() == ["(The folder is empty.)"]
    assert len(relay.server.get("/conversations")["items"]) == 1


def test_a_history_that_yuba_has_not_seen_is_taken_over(relay, provider):
    turns = [("user", "I am Ada."), ("assistant", "Hello."), ("user", "Who am I?")]
    relay.anthropic.messages.create(
        model="agent/Yuba", max_tokens=9, messages=[{"role": role, "content": text} for role, text in turns]
    )
    assert [(each["role"], each["content"].split("\n")[-1]) for each in provider.requests[0]["messages"][1:]] == turns
    with pytest.raises(openai.NotFoundError, match="no agent Nobody"):
        relay.openai.responses.create(model="agent/Nobody", input="Hi")


def test_a_client_that_leaves_stops_the_run(relay, provider):
    provider.script(say("One two", reasoning="Hmm.", hold_after=2))
    with relay.http.stream(
        "POST", "/v1/responses", json={"model": "agent/Yuba", "input": "Hi", "stream": True}
    ) as reply:
        run = reply.headers["x-yuba-run"]
    eventually(lambda: relay.server.get(f"/runs/{run}")["status"] == "cancelled")
