"""The requests with which a scheduler keeps opening hours."""

from lifeboard.link.job import Job

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lifeboard.link.dialogue import Reply
    from lifeboard.link.requests import Requests


def do_sleep(requests: "Requests") -> "Reply":
    """Undo what the day's last visitor left, and have the panel take itself to be left alone."""
    app = requests.app()
    app.speed_and_brightness.restore_speed()
    yield from Job(app.stage.go_idle).wait()
    app.stage.after_hours = True
    app.context.untouched_ms = max(app.context.untouched_ms, app.stage.sleep_after_ms())
    yield {}


def do_wake(requests: "Requests") -> "Reply":
    app = requests.app()
    app.stage.after_hours, app.context.untouched_ms = False, 0
    yield {}
