"""The soak on the micropython engine: rounds of a crowd, a lone player and an empty room."""

from collections import defaultdict
from contextlib import contextmanager
from random import Random

from lifeboard.config.settings import MODES
from soak.hands import Hands
from soak.owner import ERRANDS, MISTAKES, QUESTIONS, Owner
from soak.scenes import Scenes
from soak.setbacks import Setbacks
from soak.show import MEMORY_BEATS, PATIENCE_BEATS, Audience, playlist_turns
from soak.watch import Broken

NOISE_BYTES = 2048  # the collector is conservative, and words are 8 bytes here
FRAMES_BETWEEN_SETBACKS = 15_000  # for each of which one of every kind is owed

ERASE_CYCLES = 100_000
BLOCKS_SHARING_WEAR = 2  # one littlefs directory pair, as if it never moved
STORES_A_DAY = 10
LEAST_YEARS = 10


class Soak:
    def __init__(self, sim):
        self.sim, self._chance = sim, Random(sim.seed)
        self.hands, self.owner = Hands(sim, self._chance), Owner(sim, self._chance)
        self.scenes = Scenes(sim, self._chance, self.hands, self.owner)
        self.setbacks = Setbacks(sim, self._chance, self.hands, self.owner)
        self.rounds = self.worst_growth = self.longest_life = self._first_weight = 0

    @property
    def frames(self):
        """Those that count towards the soak's length. The setbacks' come on top."""
        return self.sim.frames - self.setbacks.frames

    def run(self, frames, progress=lambda: None):
        """A cut would hide a leak, so each life has twice the rounds of the one before."""
        self.sim.power_on()
        rounds = 1
        while self.frames < frames:
            self.storm(cuts=min(3 * rounds, 24))
            self.throw_setbacks()
            born = self.sim.frames
            self.begin_life()
            for _ in range(rounds):
                self.crowd(actions=40)
                self.scenes.play_next()
                self.player(frames=500)
                length = self._chance.choice((300, 1000, 3000, 12_000))
                self.empty_room(min(length, max(frames - self.frames, 1)))
                self.rounds += 1
                if self.rounds % 3 == 1 or self.frames >= frames:
                    self.check_life()
                self.longest_life = max(self.longest_life, self.sim.frames - born)
                progress()
                if self.frames >= frames:
                    break
            rounds *= 2
        self.throw_setbacks()
        self.check_wear()

    def throw_setbacks(self):
        """Most of them restart the board, so they wait for the end of a life."""
        while self.setbacks.sets <= self.frames // FRAMES_BETWEEN_SETBACKS:
            self.crowd(actions=5)
            self.setbacks.throw_each()

    def storm(self, cuts):
        stores = (self.owner.set_any, self.owner.save_or_delete, self.owner.change_playlist)
        for _ in range(cuts):
            self.crowd(actions=self._chance.randrange(5))
            if self._chance.random() < 0.6:
                self.sim.writes_until_cut = self._chance.randint(1, 3)
                self._chance.choice(stores)()
                self.sim.writes_until_cut = 0
            else:
                self.owner.set_any()
                self.sim.note("power cut")
                self.sim.advance(self._chance.uniform(0, 10))
                self.sim.power_on()
            self.owner.audit()

    def crowd(self, actions):
        hands, owner = self.hands, self.owner
        weights = {
            hands.flip: 8,
            hands.sweep: 3,
            hands.control: 8,
            hands.next_mode: 4,
            hands.mash: 2,
            hands.turn: 4,
            hands.wear: 1,
            owner.set_any: 8,
            owner.set_mode: 2,
            owner.save_or_delete: 2,
            owner.change_playlist: 1,
            owner.send: 3,
            owner.choose: 2,
            owner.errand: 3,
            owner.press: 2,
            owner.question: 3,
            owner.mistake: 2,
            owner.junk: 1,
            self.stall: 1,
            self.jump: 3,
            self.wrap: 1,
        }
        for action in self._chance.choices(list(weights), weights.values(), k=actions):
            action()
            self.sim.run(self._chance.choice((1, 1, 1, 5, 20, 100)))

    def player(self, frames):
        if self.owner.playlist:  # which must not come back between two touches
            self.owner.set(give_way_s=None)
        self.hands.flip()  # so that no reset changes the mode
        self.owner.audit()
        with self._level_heap("under one player"):
            self.hands.play(frames)

    def empty_room(self, frames):
        sim, setting = self.sim, self.owner.setting
        sim.note("empty room", f"for {frames} frames")
        self.owner.use_colours()
        sim.run(50)  # a knob may still be settling
        if setting("sleep_s") or self.owner.ask("status")["after_hours"]:
            self.night()
        sim.skip(1000 * max(setting("reset_s"), setting("give_way_s")))
        sim.run(5)
        if self._chance.random() < 0.3:
            self.wrap()
        wants_show = setting("reset_s") and setting("give_way_s")
        if self.owner.playlist:
            if not wants_show:
                self.owner.ask("press next")
            self.watch_playlist()
            return
        if not wants_show:
            with self._level_heap("unattended"):
                sim.run(min(frames, 1000))
            return
        sim.note("show", setting("mode"))
        audience = Audience(sim, setting("speed"), setting("mode"))
        with self._level_heap("in the show"):
            audience.watch(frames)
            audience.time_lapse(PATIENCE_BEATS + MEMORY_BEATS + frames // 10)
        status = self.owner.audit()
        if status["mode"] != setting("mode") or status.get("paused") or status.get("show") is False:
            raise Broken("stuck show", f"the owner's show has not returned: {status}")

    def watch_playlist(self):
        """In the listed order, an item follows the same ones in each lap after the first."""
        self.sim.note("playlist", *self.owner.playlist)
        weights = defaultdict(list)
        for place in playlist_turns(self.sim, self.owner):
            weights[place].append(self._weigh())
        if self.owner.setting("playlist_order") == "listed":
            for _, second, *_, last in weights.values():
                self._compare(second, last, "after a lap of the playlist")
        self.owner.audit()

    def night(self):
        """The panel sleeps, by `sleep_s` or after hours, until the owner puts an end to both."""
        self.scenes.await_sleep()
        with self._level_heap("asleep"):
            self.scenes.expect_darkness(frames=200)
        self.owner.set(sleep_s=None)
        self.owner.ask("wake")

    def flash_years(self):
        writes_a_day = STORES_A_DAY * self.sim.asked_writes / self.owner.stores
        return ERASE_CYCLES * BLOCKS_SHARING_WEAR / writes_a_day / 365.25

    def check_wear(self):
        self.owner.audit()
        if self.flash_years() < LEAST_YEARS:
            raise Broken("flash", f"it would wear out in {self.flash_years():.1f} years")

    def stall(self):
        self.owner.stall(lambda: self.hands.play(100))

    def jump(self):
        ms = int(2 ** self._chance.uniform(4, 30))
        self.sim.note("jump", ms, "ms")
        self.sim.skip(ms)

    def wrap(self):
        """Land just short, so that whatever comes next straddles it."""
        self.sim.note("tick wrap")
        self.sim.skip(max(self.sim.ms_to_wrap() - self._chance.uniform(0, 300), 0))

    def begin_life(self):
        """MicroPython keeps the names in all code that it has loaded, and buffers grow once.

        It also keeps each single character that was ever taken from a string. Those are few, but
        one more name can make it add a table twice the size of its last.
        """
        self.owner.type_every_character()
        self.owner.set(mode="absent.py")  # refused, but an ESP32 keeps the code that runs own modes
        self.owner.forget_all()
        if self.sim.frees_code:
            self.owner.set(naming="spell", edges="klein")
            self.owner.store_playlist(["library glider 2 - HI"])
        for request in (*QUESTIONS, *ERRANDS, "wake", *(line.format("wrong") for line in MISTAKES)):
            self.owner.ask(request)
        self.owner.set(naming=None, edges="infinite", rules=list(self.owner.rules))
        self.owner.remove_playlist()
        for mode in MODES:
            self.owner.set(mode=mode, edges=None)
        self.stall()
        self._first_weight = self._weigh_at_rest()

    def check_life(self):
        self._compare(self._first_weight, self._weigh_at_rest(), "since this life began")

    def _weigh_at_rest(self):
        """With nothing stored, and only then a new Life: one keeps the room that any rule took."""
        self.owner.forget_all()
        self.owner.set(mode="nim")
        self.owner.forget_all()
        return self._weigh()

    def _weigh(self):
        return min(self.sim.internals.heap_in_use() for _ in range(3))

    @contextmanager
    def _level_heap(self, when):
        before = self._weigh()
        yield
        self._compare(before, self._weigh(), when)

    def _compare(self, before, after, when):
        self.sim.note("weighing", f"{after - before:+} bytes", when)
        self.worst_growth = max(self.worst_growth, after - before)
        if after - before > NOISE_BYTES:
            raise Broken("heap", f"{after - before} bytes more are in use {when}")
