import base64
import json

import pytest
from playwright.sync_api import expect

from tests.support.documents import PNG, sample, silence
from tests.support.provider import say
from tests.web.axe import assert_accessible
from tests.web.screen import box, button, dialog, replies, send

GIVE = """([kind, name, type, data]) => {
    const given = new DataTransfer();
    given.items.add(new File([Uint8Array.from(atob(data), (each) => each.charCodeAt(0))], name, {type}));
    const init = {bubbles: true, cancelable: true, clipboardData: given, dataTransfer: given};
    const target = kind === "paste" ? document.activeElement : document.body;
    target.dispatchEvent(new (kind === "paste" ? ClipboardEvent : DragEvent)(kind, init));
}"""
WIDE_PHOTO = """async () => {
    const canvas = new OffscreenCanvas(4000, 3000);
    canvas.getContext("2d").fillRect(0, 0, 9, 9);
    const bytes = new Uint8Array(await (await canvas.convertToBlob({type: "image/jpeg"})).arrayBuffer());
    return btoa(Array.from(bytes, (each) => String.fromCharCode(each)).join(""));
}"""


def give(page, kind, name, data, media_type=""):
    page.evaluate(GIVE, [kind, name, media_type, base64.b64encode(data).decode()])


def pick(page, files):
    with page.expect_file_chooser() as chooser:
        button(page, "Attach files").click()
    chooser.value.set_files([{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()])


def test_files_arrive_three_ways_outlive_a_reload_and_are_shown(server, visit, provider):
    page = visit()
    box(page).fill("What are these?")
    give(page, "paste", "photo.jpg", base64.b64decode(page.evaluate(WIDE_PHOTO)), "image/jpeg")
    give(page, "dragover", "a.wav", silence())
    expect(page.get_by_text("Drop to attach")).to_be_visible()
    give(page, "drop", "a.wav", silence())
    pick(page, {"chinese.pdf": sample("chinese.pdf"), "locked.xlsx": sample("locked.xlsx"), "dot.png": PNG})
    expect(page.get_by_role("alert")).to_contain_text("locked.xlsx: The file is protected by a password")
    expect(button(page, "Enlarge dot.png")).to_be_visible()
    expect(page.get_by_text("a.wav: This model cannot hear audio")).to_be_visible()
    expect(
        page.get_by_text("so it gets the text. These pages have no text, and are sent as pictures: 2.")
    ).to_be_visible()
    assert_accessible(page)

    page.reload()
    expect(box(page)).to_have_value("What are these?")
    button(page, "Remove dot.png").click()
    held = []
    page.route("**/uploads?*", lambda route: held.append(route))
    with page.expect_request("**/uploads?*"):
        give(page, "drop", "late.txt", b"just in time")
    box(page).press("Enter")
    expect(button(page, "Send")).to_be_disabled()
    held[0].continue_()
    expect(replies(page)).to_have_text("Done.")
    assert "just in time" in json.dumps(provider.requests[0])
    message = page.locator("[data-role=user]")
    expect(page.get_by_role("list", name="Attachments")).to_have_count(1)
    expect(message.get_by_role("listitem")).to_have_count(4)
    expect(message.locator("audio")).to_have_js_property("duration", 0.1)
    with page.expect_download() as download:
        message.get_by_role("link", name="chinese.pdf").click()
    assert download.value.path().read_bytes() == sample("chinese.pdf")
    button(page, "Enlarge photo.jpg").click()
    expect(dialog(page).get_by_role("img", name="photo.jpg")).to_have_js_property("naturalWidth", 2367)
    page.keyboard.press("Escape")
    expect(button(page, "Enlarge photo.jpg")).to_be_focused()
    expect(button(page, "Dictate").or_(button(page, "Read aloud"))).to_have_count(0)


@pytest.fixture
def speech(config, far_end):
    (config / "config.toml").write_text(
        'dictation_model = "ears@speech"\nspeech_model = "voice@speech"\nmodel = "fake-large"\n'
        f'[providers.speech]\nbase_url = "{far_end.url}/v1"\nmodels = ["ears", "voice"]\n'
    )
    far_end.pages["/v1/audio/transcriptions"] = (400, {"error": {"message": "Not now"}})
    far_end.pages["/v1/audio/speech"] = silence(0.3)
    return far_end


def test_dictation_keeps_a_failed_recording_and_a_reply_is_read_aloud(speech, page, provider):
    # A tone stands in for the microphone.
    page.evaluate("""() => { navigator.mediaDevices.getUserMedia = async () => {
        const sound = new AudioContext(), tone = sound.createOscillator(), end = sound.createMediaStreamDestination();
        tone.connect(end);
        tone.start();
        return (window.heard = end.stream);
    }}""")
    box(page).fill("Say")
    button(page, "Dictate").click()
    expect(page.get_by_role("timer")).to_be_visible()
    page.keyboard.press("Escape")
    page.wait_for_function("() => !heard.active")
    button(page, "Dictate").click()
    expect(page.get_by_role("timer")).to_have_text("0:01")
    button(page, "Finish dictating").click()
    expect(page.get_by_role("alert")).to_contain_text("Not now")
    speech.pages["/v1/audio/transcriptions"] = {"text": "good morning"}
    button(page, "Try again").click()
    expect(box(page)).to_have_value("Say good morning")
    assert [b'filename="file.webm"' in each.body for each in speech.asked] == [True, True]

    provider.script(say(f"**Good** morning.\n\n```\ncode\n```\n\n{'It is a fine day. ' * 12}"))
    send(page, "Go")
    button(page, "Read aloud").click()
    expect(button(page, "Stop reading")).to_be_visible()
    expect(button(page, "Read aloud")).to_be_visible()
    said = [json.loads(each.body)["input"] for each in speech.asked[2:]]
    assert (len(said), " ".join(said)) == (2, f"Good morning.\n{'It is a fine day. ' * 12}".strip())
    expect(page.get_by_text("could not play")).to_have_count(0)
