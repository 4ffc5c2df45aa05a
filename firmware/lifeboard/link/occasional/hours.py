"""The requests with which a scheduler keeps opening hours."""

from lifeboard.link.job import Job

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.link.dialogue import Reply
    from lifeboard.link.requests import Requests


def do_sleep(requests: "Requests") -> "Reply":
    """Undo what the day's last visitor left, and go dark."""
    app = requests.app()
    app.speed_and_brightness.restore_speed()
    yield from Job(app.stage.go_idle).wait()
    if app.stage.player and not app.context.cue:
        app.stage.player.skip()
    app.stage.after_hours = app.stage.asleep = True
    yield {}


def do_wake(requests: "Requests") -> "Reply":
    """On a panel that is awake, this is no touch, so a scheduler can repeat it."""
    app = requests.app()
    app.stage.after_hours = False
    if app.stage.asleep:
        app.context.untouched_ms = 0
    yield {}
