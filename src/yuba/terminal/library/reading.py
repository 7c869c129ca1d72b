"""One conversation in the manager: its messages, one of which is selected and can be edited."""

import functools

from yuba.core.events import AssistantMessage, UserMessage
from yuba.core.messages import ToolCall, text_of
from yuba.runtime import branching
from yuba.store import conversations, log
from yuba.store.conversations import Conversation
from yuba.store.database import Tx
from yuba.terminal import markdown, wording
from yuba.terminal.layout import paragraph
from yuba.terminal.library.actions import Actions, title_of
from yuba.terminal.library.parts import dated
from yuba.terminal.library.stage import BACK
from yuba.terminal.library.totals import totals
from yuba.terminal.text import Lines, inert, one_line, paint, words

Said = UserMessage | AssistantMessage


class Reader:
    """Only the messages in view are laid out, so a long conversation opens as fast as a short one."""

    _conversation: Conversation

    def __init__(self, actions: Actions, conversation_id: str) -> None:
        self._actions, self._stage, self._id = actions, actions.stage, conversation_id
        self._family: list[str] = []
        self._messages: list[Said] = []
        self._totals = ""
        self._place = self._scrolled = 0
        """The selected message, and how many of its lines are above the screen."""
        self._laid_out = functools.lru_cache(200)(self._lay_out)

    async def show(self, message: int | None = None) -> None:
        stage = self._stage
        await self._actions.read(self._load)
        self._place = next((at for at, each in enumerate(self._messages) if each.seq == message), self._last)
        while (key := await stage.key(self._heading(), self._body, self._keys())) not in BACK:
            if step := stage.step(key):
                self._move(step, key)
                continue
            with stage.telling_errors():
                if key in ("e", "enter") and self._messages:
                    await self._edit(self._messages[self._place])
                elif key == "b":
                    self._id = self._family[(self._family.index(self._id) + 1) % len(self._family)]
                elif key in self._actions.keys(self._conversation):
                    await self._actions.act(key, self._conversation)
                else:
                    continue
            if key == "d":
                return
            await self._actions.read(self._load)
            self._place, self._scrolled = min(self._place, self._last), 0

    @property
    def _last(self) -> int:
        return max(0, len(self._messages) - 1)

    def _load(self, tx: Tx) -> None:
        self._conversation = conversations.get(tx, self._id)
        self._family = [each.id for each in conversations.family(tx, self._conversation.root)]
        standing = log.edited(tx, self._id, log.standing(tx, self._id, *log.MESSAGES))
        self._messages = [each for each in standing if isinstance(each, log.MESSAGES)]
        self._totals = totals(tx, self._family)
        self._laid_out.cache_clear()

    def _move(self, step: int, key: str) -> None:
        """A message that is taller than the screen scrolls before the next is selected."""
        hidden = max(0, len(self._lines(self._place)) - self._stage.height) if self._messages else 0
        is_jump, is_page = abs(step) > 10**6, key in ("pageup", "pagedown", " ")
        if not is_jump and (self._scrolled < hidden if step > 0 else self._scrolled > 0):
            self._scrolled = max(0, min(hidden, self._scrolled + (step if is_page else 3 * step)))
            return
        place = max(0, min(self._last, self._place + ((step // 4 or 1) if is_page else step)))
        self._place, self._scrolled = place, self._scrolled if place == self._place and not is_jump else 0

    async def _edit(self, message: Said) -> None:
        actions, before = self._actions, _text_of(message)
        text: str | None = before
        label = words("Edit message {number}. The model will see the new text.", number=self._place + 1)
        while (text := await self._stage.ask(label, text or "", long=True)) not in (None, before):
            edit = functools.partial(
                branching.edit,
                host=actions.runtime.host,
                conversation_id=self._id,
                message=message.seq,
                text=text or "",
            )
            with self._stage.telling_errors():  # and then the text is still there to be saved again
                await actions.runtime.database.write(actions.owner_id, edit)
                self._stage.tell(words("Saved."))
                return

    def _keys(self) -> dict[str, str]:
        keys = {"↑↓": words("select"), "e": words("edit")} if self._messages else {}
        keys |= {"b": words("next branch")} if len(self._family) > 1 else {}
        return keys | self._actions.keys(self._conversation) | {"Esc": words("back")}

    def _heading(self) -> Lines:
        place, count = self._family.index(self._id) + 1, len(self._family)
        branch = words("branch {place} of {count}", place=place, count=count) if count > 1 else ""
        return [f"{paint(title_of(self._conversation), 'bold')}  {paint(branch, 'accent')}", paint(self._totals, "dim")]

    def _body(self, height: int) -> Lines:
        if not self._messages:
            return ["", paint(f"  {words('Nothing here.')}", "dim")]
        own = self._lines(self._place)[self._scrolled :]
        above, below, room = list[str](), list[str](), max(0, height - len(own))
        for at in range(self._place - 1, -1, -1):
            if len(above) >= room:
                break
            above = [*self._lines(at), "", *above]
        for at in range(self._place + 1, len(self._messages)):
            if len(below) >= room:
                break
            below += ["", *self._lines(at)]
        shown = min(len(above), max(room // 2, room - len(below)))
        return [*above[len(above) - shown :], *own, *below]

    def _lines(self, place: int) -> Lines:
        bar = paint("┃ ", "accent") if place == self._place else "  "
        return [bar + line for line in self._laid_out(place, self._stage.width - 2)]

    def _lay_out(self, place: int, width: int) -> Lines:
        message = self._messages[place]
        text, facts = inert(_text_of(message)), paint(f"  {dated(message.at)} · #{place + 1}", "dim")
        if isinstance(message, UserMessage):
            files = [paint(f"+ {one_line(each.media.name)}", "dim") for each in message.attachments]
            return [paint(words("You"), "bold") + facts, *paragraph(text, width), *files]
        calls = (part for part in message.parts if isinstance(part, ToolCall))
        return [
            paint(one_line(message.origin.model), "magenta") + facts,
            *markdown.blocks(markdown.parse(text), text.split("\n"), width),
            *(paint(f"● {one_line(call.name)} {wording.subject(call.arguments)}", "dim") for call in calls),
        ]


def _text_of(message: Said) -> str:
    return message.text if isinstance(message, UserMessage) else text_of(message.parts)
