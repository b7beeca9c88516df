"""The strategy OPT. docs/optimal.md explains how its parts fit together."""
