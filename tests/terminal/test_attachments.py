from tests.support.documents import silence
from tests.support.provider import say
from tests.terminal.emulator import CTRL_D, IDLE


def test_files_wait_for_the_next_message_and_show_in_the_history(launch, provider, workspace):
    for name, data in {"my notes.txt": b"tofu", "a.wav": silence(), "bad.pdf": b"no", "b.txt": b"soy"}.items():
        (workspace / name).write_bytes(data)
    terminal = launch("run -s work --attach a.wav", ready=IDLE)
    terminal.sees("This model cannot take a.wav", "+ a.wav 2 KB · for the next message")
    terminal.enter("/detach")
    terminal.loses("for the next message")
    terminal.enter("/attach b.txt bad.pdf")
    terminal.sees("bad.pdf is damaged")
    terminal.enter("/attach my notes.txt")
    terminal.sees("+ my notes.txt 1 KB · for the next message")
    terminal.enter("Read it")
    terminal.sees("Done.", IDLE)
    assert provider.requests[0]["messages"][1]["content"].count("[Attached: ") == 1
    assert "for the next message" not in terminal.visible
    terminal.send(CTRL_D)
    assert terminal.exit_status() == 0
    launch("-s work", ready="› Read it\n  + my notes.txt 1 KB")


def test_a_translated_answer_is_what_is_printed(launch, yuba, provider):
    provider.script(say("Hello"), say("Good day"), say("日安"))
    assert yuba("run", "-s", "zh", "-m", "你好", "--translate", "zh", "--stream").stdout == "日安\n"
    launch("-s zh", ready="日安").sees("Good day", "Translated by fake-large")
