"""The requests that choose by name what a visitor reaches with the controls. None is stored."""

from lifeboard.config import settings
from lifeboard.config.values import Choice
from lifeboard.life import rules
from lifeboard.life.pattern import Pattern
from lifeboard.link.job import Job
from lifeboard.system.mistakes import MistakeError, explain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.link.dialogue import Reply
    from lifeboard.link.requests import Requests
    from lifeboard.mode_manager import ModeManager


def do_choose(requests: "Requests", what: str, name: str) -> "Reply":
    app = requests.app()
    what = Choice(("mode", "rule")).check("choose", what)
    name = settings.check(what, name, 0)
    if what in requests.store.settings["locked"] and name != app.modes.name:
        raise MistakeError(what, "that control is locked. See the setting `locked`.")
    app.context.untouched_ms = 0
    app.stage.hand_to_visitor()
    yield from Job(_choose_mode if what == "mode" else _choose_rule, app.modes, name).wait()
    yield {}


def do_recall(requests: "Requests", *words: str) -> "Reply":
    app = requests.app()
    levers = bool(words and Choice(("levers",)).check("recall", words[0]))
    if levers and app.context.momentary:
        raise MistakeError("recall", "this panel has buttons, and no levers.")
    job = Job(requests.cells("recall").recall, levers)
    app.context.untouched_ms = 0
    app.stage.hand_to_visitor()
    yield from job.wait()
    while (cells := app.modes.cells) and cells.is_planting():
        yield None
    yield {}


def _choose_mode(modes: "ModeManager", name: str) -> None:
    running = modes.name
    if not modes.enter(name):
        trouble, modes.trouble = modes.trouble, ""  # the reply says it, so no notice need
        modes.enter(running)
        raise MistakeError("mode", trouble.split("\n")[0])


def _choose_rule(modes: "ModeManager", name: str) -> None:
    if modes.name != "life" or not modes.cells:
        raise MistakeError("rule", "only Life runs other rules. Try: choose mode life")
    rule = rules.parse(name)
    try:
        modes.cells.admit(Pattern(1, 1, rule, [b"o!"]))  # which makes room for its rule
        modes.cells.change_rule(rule)
    except Exception as error:
        modes.recover("life", ())
        raise MistakeError("rule", explain(error).replace("pattern: ", ""))
