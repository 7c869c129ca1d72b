"""The terminal's live rows, and what each key does in them."""

import asyncio
import contextlib
import os
import signal
from collections.abc import Awaitable, Callable, Sequence

from prompt_toolkit.key_binding import KeyPress

from yuba.terminal.composer import Composer
from yuba.terminal.face import Dialog, Face, Intent, Picked
from yuba.terminal.keyboard import Keyboard
from yuba.terminal.keys import keys
from yuba.terminal.picker import Picker
from yuba.terminal.screen import Screen
from yuba.terminal.text import Lines, paint, words

STILL_S = 0.4
"""A dialog takes keys once the keyboard has been still for this long."""
COMPOSER_ROWS = 10
_STEPS = {"up": -1, "c-p": -1, "down": 1, "c-n": 1}


class Window(Face):
    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self._composer = Composer(self.history, self.refresh)
        self._keyboard = Keyboard(screen, self._pressed, lambda: self.intend(Intent("hang_up")))
        self._pickers: list[Picker] = []
        self._arming: asyncio.TimerHandle | None = None
        self._about_to_leave = False
        self._keyboard.take()
        self._loop.add_signal_handler(signal.SIGWINCH, self.refresh)
        self._loop.add_signal_handler(signal.SIGINT, self.intend, Intent("stop"))

    def close(self) -> None:
        super().close()
        self._keyboard.release()

    def complete_with(self, paths: Callable[[str], Awaitable[list[str]]], tools: Sequence[str]) -> None:
        self._composer.complete_path, self._composer.tools = paths, tools
        self._composer.suggest()

    def give_back(self, text: str) -> None:
        if writing := next((each for each in self._pickers if each.writing is not None), None):
            writing.set_aside = _both(text, writing.set_aside)
        else:
            self._composer.text = _both(text, self._composer.text)
        self.refresh()

    async def ask(self, dialog: Dialog) -> Picked | None:
        picker = Picker(dialog)
        # An answer that is being typed keeps the keyboard.
        self._pickers.insert(len(self._pickers) - any(each.writing is not None for each in self._pickers), picker)
        self._wait_for_stillness()
        try:
            return await picker.answer
        finally:
            self._dismiss(picker, None)

    def _dismiss(self, picker: Picker, picked: Picked | None) -> None:
        if picker in self._pickers:
            self._pickers.remove(picker)
            if picker.writing is not None:
                self._composer.text = _both(picker.set_aside, "" if picked else self._composer.text)
            if not picker.answer.done():
                picker.answer.set_result(picked)
            self._wait_for_stillness()

    def _wait_for_stillness(self) -> None:
        if self._arming:
            self._arming.cancel()
        for picker in self._pickers:
            picker.armed = picker.entered = False
        self.draw()
        self._arming = self._loop.call_later(STILL_S, self._arm) if self._pickers else None

    def _arm(self) -> None:
        if self._keyboard.has_unread():
            self._wait_for_stillness()
        else:
            self._pickers[-1].armed = True
            self.refresh()

    def _is_focused(self, picker: Picker) -> bool:
        ready = picker.armed or not picker.dialog.unprompted
        return picker.writing is not None or (ready and (picker.entered or not self._composer.text))

    def _pressed(self, key: str, presses: list[KeyPress]) -> None:
        leaving, self._about_to_leave = self._about_to_leave, False
        picker = self._pickers[-1] if self._pickers else None
        if key == "c-l":
            self.clear()
        elif key == "c-z":
            self._lend_terminal(lambda: os.kill(0, signal.SIGTSTP))
        elif key == "c-o":
            self.intend(Intent("expand"))
        elif not (picker and self._answered(picker, key)):
            if key in ("escape", "c-c"):
                self._back_out(key, leaving)
            else:
                self._compose(key, presses)
            if picker and picker in self._pickers and picker.writing is None and not picker.armed:
                self._wait_for_stillness()
        self.refresh_at_once()

    def _answered(self, picker: Picker, key: str) -> bool:
        """Return whether the key was the dialog's."""
        composer, focused = self._composer, self._is_focused(picker)
        is_text = len(key) == 1 or key == "<bracketed-paste>"
        if key in ("escape", "c-c") and not composer.menu:
            if picker.writing is None:
                self._dismiss(picker, None)
            else:
                composer.text, picker.writing = picker.set_aside, None
        elif picker.writing is not None:
            if key != "enter" or composer.menu or composer.before_cursor.endswith("\\"):
                return False
            if composer.text.strip():
                self._dismiss(picker, Picked(picker.writing, composer.text.strip()))
        elif key in _STEPS and not composer.menu:
            if focused:
                picker.move(_STEPS[key])
            picker.entered = focused or picker.armed
        elif not focused:
            return False
        elif key == "enter":
            if picker.selected is not None and (picker.armed or picker.entered):
                self._choose(picker, picker.selected)
        elif (place := picker.shortcut(key)) is not None:
            if picker.armed:
                self._choose(picker, place)
        elif picker.filters and (key == "c-h" or (len(key) == 1 and (picker.filter or key not in "/!"))):
            picker.narrow(picker.filter[:-1] if key == "c-h" else picker.filter + key)
            picker.entered = True
        else:
            if is_text and picker.dialog.typing_answers:
                self._choose(picker, len(picker.dialog.options) - 1)
            elif is_text and not picker.dialog.unprompted:
                self._dismiss(picker, None)
            picker.entered = False
            return False
        return True

    def _choose(self, picker: Picker, place: int) -> None:
        if picker.dialog.options[place].asks:
            picker.writing, picker.set_aside, self._composer.text = place, self._composer.text, ""
        else:
            self._dismiss(picker, Picked(place))

    def _back_out(self, key: str, leaving: bool) -> None:
        composer = self._composer
        if composer.searching or (composer.menu and key == "escape"):
            composer.close_menu()
        elif self.is_busy() or not self.intents.empty():
            self.intend(Intent("stop"))
        elif leaving and key == "c-c":
            self.intend(Intent("leave"))
        elif key == "c-c":
            self.history.add(composer.text, save=False)
            composer.text, self._about_to_leave = "", True

    def _compose(self, key: str, presses: list[KeyPress]) -> None:
        composer, before = self._composer, self._composer.before_cursor
        match key:
            case "enter" if before.endswith("\\"):
                composer.insert("\n", replacing=1)
            case "enter":
                return self._enter()
            case "m-enter" | "s-enter" | "c-j":
                composer.insert("\n")
            case "<bracketed-paste>":
                composer.insert(presses[0].data)
            case "c-i" if composer.menu:
                return composer.accept()
            case "c-i":
                return self._submit(Intent("queue", composer.text)) if self.is_busy() else composer.suggest()
            case "s-tab":
                return None if self._pickers else self.intend(Intent("next_mode"))
            case "up" | "down" | "c-p" | "c-n":
                return composer.step(_STEPS[key])
            case "c-r" if composer.searching:
                return composer.step(1) if composer.menu else None
            case "c-r":
                composer.searching = True
                return composer.suggest()
            case "c-g":
                return self._lend_terminal(self._edit_outside)
            case "c-d" if not composer.text:
                return self.intend(Intent("leave"))
            case _:
                composer.press(*presses)
        return composer.suggest() if composer.before_cursor != before else None

    def _enter(self) -> None:
        """It takes a suggestion only if that is surely what is meant. A command's name is completed and run at once."""
        composer, menu = self._composer, self._composer.menu
        if menu and (menu.kind == "history" or menu.typed == composer.before_cursor):
            is_typed = any(each.text.strip() == menu.typed[menu.start :] for each in menu.suggestions)
            if menu.moved or menu.kind == "history" or (menu.kind != "option" and not is_typed):
                composer.accept()
                if menu.kind in ("path", "history") or composer.text.startswith("/tool "):
                    return
        if any(each.writing is not None for each in self._pickers):
            composer.close_menu()
        else:
            self._submit(Intent("send", composer.text))

    def _submit(self, intent: Intent) -> None:
        if intent.text.strip() and all(each.writing is None for each in self._pickers):
            self.history.add(intent.text.rstrip())
            self._composer.text = ""
            self.intend(intent)
            if self._pickers:
                self._wait_for_stillness()

    def _lend_terminal(self, use: Callable[[], None]) -> None:
        self.screen.draw([])
        with self._keyboard.lent():
            use()

    def _edit_outside(self) -> None:
        from yuba.terminal.shell import edited

        with contextlib.suppress(OSError):
            text, self._composer.text = edited(self._composer.text), ""
            self._composer.insert(text)

    def _show(self, finished: Lines, activity: Lines) -> None:
        if self._closed:
            self.screen.draw(finished)
            return
        composer, width, height = self._composer, self.width, self.screen.size.lines - 1
        picker = self._pickers[-1] if self._pickers else None
        is_shell = composer.text.startswith("!") and not (picker and picker.writing is not None)
        mark = paint("› ", "magenta" if is_shell else "accent")
        draft, (row, column) = composer.draw(
            width, max(1, min(COMPOSER_ROWS, height // 3)), mark, self._placeholder(picker, bool(activity))
        )
        if composer.menu:
            footer = composer.menu.draw(width, height // 2)
        elif composer.text in ("?", "？") and not picker:
            footer = keys(width)[: height - 3]
        elif hint := self._hint(is_shell):
            footer = [paint(hint, "dim")]
        else:
            footer = self.status(width) or [""]
        below = [*draft, paint("─" * width, "magenta" if is_shell else "dim"), *footer]
        asked = ["", *picker.draw(width, height - len(below) - 2, self._is_focused(picker))] if picker else []
        above = [*activity, *asked, ""]
        above = above[max(0, len(above) + len(below) - height) :]
        self.screen.draw(finished, [*above, *below], (len(above) + row, column))

    def _placeholder(self, picker: Picker | None, is_active: bool) -> str:
        if picker:
            return "" if picker.writing is None else picker.dialog.options[picker.writing].asks
        if self._composer.searching:
            return words("Search what you typed before")
        return words("Enter steers · Tab queues") if is_active else words("Ask anything, or ? for keys")

    def _hint(self, is_shell: bool) -> str:
        if self._about_to_leave:
            return words("Ctrl+C again leaves")
        if self._composer.searching:
            return words("Nothing in the history matches")
        return words("Your own shell, with no sandbox") if is_shell else ""


def _both(first: str, second: str) -> str:
    return "\n".join(filter(None, (first, second)))
