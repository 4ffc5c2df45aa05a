"""The owner's playlist, which takes the place of the idle show. A board without one loads none.

item.py     one item, and its line of text. The host imports it too.
stored.py   the playlist's file
cue.py      an item that has been made ready to play
player.py   starts each item in its turn, and stands aside for visitors
"""
