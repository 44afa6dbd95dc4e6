"""The data of each printout. Its layout has the same name, in `templates/tournaments/hall/paper/`."""
