"""What `lifeboard kit` writes, all derived from one netlist. Internal.

    description --> circuit.py --> Netlist --> rules.py --> files.py --> lists.py (with wires.py)
                                                                         power_page.py
                                                                         drawings/

circuit.py takes its parts' pins from pinouts.py, its fuses and wire gauges from power.py, and its
pull-ups from levels.py. advice.py warns of what breaks no rule. sizes.py reads the
description's [kit] section, and markdown.py sets out the pages. pcb/ makes circuit boards of the
same netlist.
"""
