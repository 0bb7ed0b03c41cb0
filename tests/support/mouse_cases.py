"""Gestures and their moves, which the page's script and `rules/mouse.py` must both give.

They are made in turn on `SMALL`, after a reveal of 0,0, with a left click chording. A step goes to
a cell or "off" the board, presses ("+left") or releases ("-left").
"""

CASES = {
    "4,4 +left 3,0 -left": ["reveal:3,0"],
    "4,4 +left off -left": [],
    "4,4 +left off 3,4 -left": ["reveal:3,4"],
    "off +left 4,4 -left": [],
    "1,0 +left -left": ["chord:1,0"],
    "4,4 +left +right 1,1 -right 4,4 -left": ["chord:1,1"],
    "4,4 +left +right 1,1 -left 4,4 -right": ["chord:1,1"],
    "1,1 +right +left -right 4,4 -left": ["chord:1,1"],
    "1,1 +right -right": ["flag:1,1"],
    "1,1 +right 1,2 -right": ["flag:1,2"],
    "1,1 +right 4,4 -right": ["flag:1,1"],
    "1,1 +right off -right": ["flag:1,1"],
    "2,0 +right 1,0 +left -left 1,1 +left -left -right": ["flag:2,0", "chord:1,0", "chord:1,1"],
    "4,4 +middle 1,3 -middle": ["chord:1,3"],
    "4,4 +left +right off -left -right": [],
    "2,4 +right": ["flag:2,4"],
    "4,4 -right": [],
    "off +right 1,3 +left -left -right": ["chord:1,3"],
    "off +left 1,3 +right -left -right": ["chord:1,3"],
    "4,4 +left off +right 1,1 -right -left": ["chord:1,1"],
    "4,4 +left +middle -left -middle": ["chord:4,4"],
    "off +middle 1,1 -middle": [],
    "4,4 +left +right -right 1,1 +right -right -left": ["chord:4,4", "chord:1,1"],
    "2,0 +left -left": ["reveal:2,0"],
}
