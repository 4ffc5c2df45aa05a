"""What `lifeboard kit` writes, all derived from one netlist. Internal."""
