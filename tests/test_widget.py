"""`explore`, without a browser."""

from diceyut import Solver, explore


def parts(widget):
    status, controls, moves, _ = widget.children
    return status, {control.description: control for control in controls.children}, moves


def test_stepping_through_the_best_line():
    status, controls, moves = parts(explore("1234123412"))
    for _ in range(12):
        controls["Best move"].click()
    assert status.value == "<b>Score 190</b> of a possible 190. The game is over."
    assert (moves.children, controls["Best move"].disabled) == ((), True)
    controls["Restart"].click()
    assert status.value.startswith("<b>Score 0</b>")


def test_playing_with_losses_and_undo():
    status, controls, moves = parts(explore("51", Solver(pieces=2)))
    assert controls["Undo"].disabled
    moves.children[0].click()
    assert [button.description for button in moves.children] == ["A: o10 → i13 (+13)", "B: start → o2 (+2)"]
    controls["Show losses"].value = True
    assert moves.children[1].description == "B: start → o2 (+2, loses 11)"
    moves.children[1].click()
    assert status.value.startswith("<b>Score 12</b> of a possible 23")
    controls["Undo"].click()
    assert status.value.startswith("<b>Score 10</b>")
