"""nlgkit turns tables into text, and can show the cell behind every name and number that it writes."""

from nlgkit.alignment import example_of, split_sentences
from nlgkit.checking.checked import Checked
from nlgkit.checking.running import check
from nlgkit.component import BOUND_SLOTS, FACTS, Component, Context, Trainable, Training
from nlgkit.discovery import Plugins
from nlgkit.domain import Domain
from nlgkit.errors import ConfigError, InputError, NlgkitError, PluginError, note, suggest, warn
from nlgkit.evaluation.comparison import Comparison, Score
from nlgkit.evaluation.metric import Corpus, Metric, Outputs
from nlgkit.evaluation.postedit.alignment import Aligned, align_phrases
from nlgkit.evaluation.postedit.analysis import PostEdits
from nlgkit.evaluation.postedit.cost import EditCost
from nlgkit.evaluation.postedit.phrases import PHRASES, UNTAGGED, Constituent, Phrase
from nlgkit.evaluation.postedit.running import postedit
from nlgkit.evaluation.scoring import compare
from nlgkit.files import write_file
from nlgkit.formats import as_json, as_text, converter, formatted
from nlgkit.hooks import hookimpl
from nlgkit.inputs import Input
from nlgkit.options import OptionError, check_version, option, read_toml, structure
from nlgkit.pipeline import Pipeline, load
from nlgkit.registry import Registry
from nlgkit.rendering import Word
from nlgkit.stages import Filler, Planner, Reader, Realizer
from nlgkit.training import train
from nlgkit.values import (
    BODY,
    ENTITY,
    Example,
    Fact,
    Finding,
    Message,
    Plan,
    Record,
    Reference,
    Sentence,
    Slot,
    Source,
    Span,
    Table,
    Template,
    Text,
    Time,
    Value,
)

__all__ = [
    "BODY",
    "BOUND_SLOTS",
    "ENTITY",
    "FACTS",
    "PHRASES",
    "UNTAGGED",
    "Aligned",
    "Checked",
    "Comparison",
    "Component",
    "ConfigError",
    "Constituent",
    "Context",
    "Corpus",
    "Domain",
    "EditCost",
    "Example",
    "Fact",
    "Filler",
    "Finding",
    "Input",
    "InputError",
    "Message",
    "Metric",
    "NlgkitError",
    "OptionError",
    "Outputs",
    "Phrase",
    "Pipeline",
    "Plan",
    "Planner",
    "PluginError",
    "Plugins",
    "PostEdits",
    "Reader",
    "Realizer",
    "Record",
    "Reference",
    "Registry",
    "Score",
    "Sentence",
    "Slot",
    "Source",
    "Span",
    "Table",
    "Template",
    "Text",
    "Time",
    "Trainable",
    "Training",
    "Value",
    "Word",
    "align_phrases",
    "as_json",
    "as_text",
    "check",
    "check_version",
    "compare",
    "converter",
    "example_of",
    "formatted",
    "hookimpl",
    "load",
    "note",
    "option",
    "postedit",
    "read_toml",
    "split_sentences",
    "structure",
    "suggest",
    "train",
    "warn",
    "write_file",
]
