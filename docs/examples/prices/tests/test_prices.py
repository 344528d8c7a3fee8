import pytest

import nlgkit
import nlgkit.testing


@pytest.mark.parametrize("contract", nlgkit.testing.contracts("prices"), ids=str)
def test_it_keeps_the_contracts(contract):
    contract.check()


def test_a_percentage_leads_back_to_two_prices():
    rows = [{"share": "Fen Oil", "date": f"2026-03-0{day}", "close": close} for day, close in [(2, 20), (3, 25)]]
    [text] = nlgkit.load("prices").generate(rows)
    assert text.text == "Fen Oil closed at 20.00 on 2 March. It jumped 25.0% to 25.00 by 3 March."
    assert [cell.value for cell in text.spans[3].record.cells] == [25, 20]
