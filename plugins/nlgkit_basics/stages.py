"""The planner and filler that make no choices."""

import attrs

import nlgkit


@attrs.frozen
class AllRecords(nlgkit.Planner):
    """Select nothing: one message for each entity, with all of its records, in the table's order."""

    name = "all-records"

    def plan(self, table: nlgkit.Table) -> nlgkit.Plan:
        return nlgkit.Plan.of(table, [nlgkit.Message("row", table.row(entity)) for entity in table.entities])


@attrs.frozen
class Bound(nlgkit.Filler):
    """Keep the records that the realizer chose."""

    name = "bound"
    needs = (nlgkit.BOUND_SLOTS,)

    def fill(self, template: nlgkit.Template) -> nlgkit.Text:
        return self.domain.render(template)
