"""The fact checker: each statement of a recap against the box score."""

from collections.abc import Callable, Sequence

from nlgkit import Fact, Finding, Table
from nlgkit_basketball.checking import elsewhere, figures, names, verdicts
from nlgkit_basketball.checking.box_score import BoxScore
from nlgkit_basketball.checking.statements import statements_of

Extract = Callable[[Sequence[Sequence[str]], Sequence[Table]], list[list[Fact]]]


def check(texts: Sequence[str], tables: Sequence[Table], extract: Extract) -> list[list[Finding]]:
    boxes = list(map(BoxScore, tables))
    read = list(map(statements_of, texts, boxes))
    # The extractor reads a sentence at a time and skips pronouns, so it is given the names that they stand for.
    sentences = [
        (statement, box.table) for statements, box in zip(read, boxes, strict=True) for statement in statements
    ]
    facts = iter(extract([each.named_tokens for each, _ in sentences], [table for _, table in sentences]))

    found = []
    for statements, box in zip(read, boxes, strict=True):
        findings: list[Finding] = []
        for statement in statements:
            claims = figures.claims_in(statement, box, next(facts))
            findings += elsewhere.findings(statement)
            findings += names.findings(statement, box)
            findings += figures.findings(statement, box, claims)
            findings += verdicts.findings(statement, box, claims)
        found.append(_without_overlaps(findings))
    return found


def _without_overlaps(findings: Sequence[Finding]) -> list[Finding]:
    """Words get one finding: a contradiction if there is one, else the first."""
    kept: list[Finding] = []
    for finding in sorted(findings, key=lambda each: each.verdict != "contradicted"):
        if all(finding.end <= other.start or other.end <= finding.start for other in kept):
            kept.append(finding)
    return sorted(kept, key=lambda each: each.start)
