"""BLEU through sacrebleu, on texts that the domain has tokenised alike."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import attrs

import nlgkit

_ORDER = 4


@attrs.frozen
class Bleu(nlgkit.Metric):
    """Corpus BLEU on the texts as written."""

    name = "bleu"
    titles: ClassVar[Mapping[str, str]] = {"bleu": "BLEU"}
    needs_references = True

    lowercase: bool = nlgkit.option(False, "Ignore letter case.")

    def tokens(self, corpus: nlgkit.Corpus) -> Sequence[Sequence[str]]:
        return corpus.tokens

    def counts(self, outputs: nlgkit.Outputs) -> list[list[float]]:
        scorer, counts = self._scorer(), list[list[float]]()
        for tokens, *references in zip(*map(self.tokens, [outputs.corpus, *outputs.references]), strict=True):
            if references == [tokens]:  # the human row, which would otherwise take as long as a system's
                counts.append([len(tokens), len(tokens), *[max(0, len(tokens) - n) for n in range(_ORDER)] * 2])
                continue
            score = scorer.sentence_score(" ".join(tokens), [" ".join(each) for each in references if each] or [""])
            counts.append([score.sys_len, score.ref_len, *score.counts, *score.totals])
        return counts

    def scores(self, totals: Sequence[float]) -> dict[str, float]:
        from sacrebleu.metrics.bleu import BLEU

        length, reference_length, *ngrams = map(round, totals)
        score = BLEU.compute_bleu(ngrams[:_ORDER], ngrams[_ORDER:], length, reference_length, smooth_method="exp")
        return dict.fromkeys(self.titles, round(score.score, 10))

    def signature(self, outputs: nlgkit.Outputs) -> str:
        import sacrebleu

        tokens, case = getattr(self.domain, "name", "generic"), "lc" if self.lowercase else "mixed"
        settings = f"nrefs:{len(outputs.references)}|case:{case}|tok:none|pretok:{tokens}|smooth:exp"
        return f"{self.name}|{settings}|sacrebleu:{sacrebleu.__version__}"

    def _scorer(self) -> Any:
        from sacrebleu.metrics.bleu import BLEU

        # Only the counts of a sentence are used, so its effective order changes nothing but a warning.
        return BLEU(lowercase=self.lowercase, force=True, tokenize="none", effective_order=True)


@attrs.frozen
class RelexicalisedBleu(Bleu):
    """Corpus BLEU after each entity is given one name in outputs and references, as in Li and Wan's Table 2."""

    name = "relexicalised-bleu"
    titles: ClassVar[Mapping[str, str]] = {"relexicalised_bleu": "BLEU relex."}

    def tokens(self, corpus: nlgkit.Corpus) -> Sequence[Sequence[str]]:
        return corpus.relexicalised


@attrs.frozen
class TemplateBleu(Bleu):
    """Corpus BLEU with a placeholder for each name and number, as in Li and Wan's Table 3."""

    name = "template-bleu"
    titles: ClassVar[Mapping[str, str]] = {"template_bleu": "Template BLEU"}

    def tokens(self, corpus: nlgkit.Corpus) -> Sequence[Sequence[str]]:
        return corpus.delexicalised
