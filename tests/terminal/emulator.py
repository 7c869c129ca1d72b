"""Runs `yuba` on a real pseudo-terminal, and reads its screen through a terminal emulator."""

import time

import pexpect
import pyte

ENTER, ESC, TAB, UP, DOWN, BACK_TAB = "\r", "\x1b", "\t", "\x1b[A", "\x1b[B", "\x1b[Z"
CTRL_C, CTRL_D, CTRL_L = "\x03", "\x04", "\x0c"
IDLE = "› Ask anything"
ARMED = "↑↓ Enter"


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


class _Screen(pyte.Screen):
    def __init__(self, columns, rows):
        self.scrollback = []
        super().__init__(columns, rows)

    def row(self, number):
        return "".join(self.buffer[number][column].data for column in range(self.columns)).rstrip()

    def index(self):
        if self.cursor.y == self.lines - 1:
            self.scrollback.append(self.row(0))
        super().index()


class Terminal:
    def __init__(self, line, env, folder, columns, rows):
        self.process = pexpect.spawn("sh", ["-c", line], env=env, cwd=folder, dimensions=(rows, columns))
        self.process.delaybeforesend = None
        self.screen, self.raw = _Screen(columns, rows), b""
        self._stream = pyte.ByteStream(self.screen)

    @property
    def visible(self):
        return "\n".join(map(self.screen.row, range(self.screen.lines))).rstrip()

    @property
    def text(self):
        return "\n".join([*self.screen.scrollback, self.visible])

    @property
    def draft(self):
        """The row that the cursor is in."""
        return self.screen.row(self.screen.cursor.y)

    def send(self, *keys):
        self.process.send("".join(keys).encode())

    def enter(self, text):
        self.send(text, ENTER)

    def until(self, condition):
        """Only whole frames are looked at, and the cursor is hidden during one."""
        deadline = time.monotonic() + 60
        while self.screen.cursor.hidden or not condition():
            assert time.monotonic() < deadline, self.text
            assert self._read() or condition(), self.text

    def sees(self, *texts):
        self.until(lambda: all(text in self.text for text in texts))

    def loses(self, text):
        self.until(lambda: text not in self.text)

    def has_draft(self, text):
        self.until(lambda: self.draft == text)

    def resize(self, columns):
        self.screen.resize(self.screen.lines, columns)
        self.process.setwinsize(self.screen.lines, columns)

    def exit_status(self):
        self.until(lambda: not self._read())
        self.process.wait()
        assert "Traceback" not in self.text, self.text
        return self.process.exitstatus

    def _read(self):
        try:
            data = self.process.read_nonblocking(65536, 0.05)
        except pexpect.TIMEOUT:
            return True
        except pexpect.EOF:
            return False
        self.raw += data
        self._stream.feed(data)
        return True
