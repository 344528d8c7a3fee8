"""The marine realizer: micro-planning, then realisation, one field at a time."""

import itertools
from collections.abc import Iterator, Sequence

import attrs

import nlgkit
from nlgkit.series import BREAK_POINTS
from nlgkit_marine.clock import Clock, on_calendar
from nlgkit_marine.domain import MARINE_FIELDS, Marine
from nlgkit_marine.microplanning import microplan
from nlgkit_marine.patterns import filled
from nlgkit_marine.realisation import Token, Wording, joined
from nlgkit_marine.tracks import Columns, Track, by_type, tracks_of
from nlgkit_marine.vocabulary import WEATHER
from nlgkit_marine.weather import weather_clauses


@attrs.frozen
class MarineRealizer(nlgkit.Realizer):
    """Word each field of a marine forecast by rule, in the style of the domain's control file."""

    name = "marine"
    needs = (MARINE_FIELDS, BREAK_POINTS)
    provides = (nlgkit.BOUND_SLOTS,)

    def realize(self, plan: nlgkit.Plan) -> nlgkit.Template:
        assert isinstance(self.domain, Marine)
        control, columns = self.domain.style, by_type(plan.table)
        clock, fields = Clock.of(plan.table, control), tracks_of(columns, control)
        wording, sections = Wording(control, clock, columns), {}
        for name, messages in plan.sections.items():
            field, tracks = control.fields[name], fields[name]
            if tracks[0].type == WEATHER:
                clauses = weather_clauses(messages, tracks[0], control)
            else:
                clauses = wording.clauses(microplan(messages, tracks, control))
            stands_in = field.variable not in columns and field.variable in control.stand_ins
            lead: Sequence[Token] = control.stand_ins[field.variable].words.split() if stands_in else []
            sentences = [[*lead, *joined(list(clauses), field, clock)], *_gaps(tracks, columns, clock)]
            # A house that ends without a stop still needs one before a sentence about a gap.
            stops = [*[control.words.stop or "."] * (len(sentences) - 1), control.words.stop]
            sections[name] = tuple(
                nlgkit.Sentence([*each, *stop.split()]) for each, stop in zip(sentences, stops, strict=True)
            )
        return nlgkit.Template(plan, sections)


def _gaps(tracks: Sequence[Track], columns: Columns, clock: Clock) -> Iterator[list[Token]]:
    """A sentence for each variable that has long gaps, unless they are the main variable's too."""
    words = clock.control.words
    told: list[str] = []
    for role, what in (("main", words.data), ("direction", words.direction_data), ("gust", words.gust_data)):
        for track in (each for each in tracks if each.role == role):
            gaps = [gap for gap in _missing(columns[track.type], clock) if gap not in told]
            if gaps:
                yield [*filled(words.no_data, what=what, when=f"{words.aside} ".join(gaps)).split()]
            told += gaps if role == "main" else []


def _missing(records: Sequence[nlgkit.Record], clock: Clock) -> Iterator[str]:
    words, times = clock.control.words, [on_calendar(record.time) for record in records]
    if times[0] - clock.start > clock.control.edge:
        yield filled(words.before, time=clock.exact(times[0]))
    for earlier, later in itertools.pairwise(times):
        if later - earlier > clock.control.gap:
            yield filled(words.between, start=clock.exact(earlier), end=clock.exact(later))
    if clock.end - times[-1] > clock.control.edge:
        yield filled(words.after, time=clock.exact(times[-1]))
