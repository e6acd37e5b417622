"""The `yoriai` command, which wires everything up."""
